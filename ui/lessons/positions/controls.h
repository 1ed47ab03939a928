#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::positions::controls {

using namespace lessons::controls;

constexpr const char* chapter = "positions";

inline const Choice sentence{chapter,
                             "sentence.own",
                             Scope::Sentence,
                             I18N_NOOP("Show"),
                             {{"example", I18N_NOOP("The example")}, {"own", I18N_NOOP("Your sentence")}}};
inline const Integer shuffles{
    chapter, "sentence.shuffle", Scope::Sentence, I18N_NOOP("Shuffle"), {.high = 999999}};
inline const Toggle withPositions{chapter, "positions", Scope::Lesson, I18N_NOOP("With positions")};
inline const Integer spread{
    chapter, "spread", Scope::Lesson, I18N_NOOP("Length"), {.low = 2, .high = 60, .initial = 21}};
inline const Integer firstPosition{
    chapter, "start", Scope::Lesson, I18N_NOOP("First position"), {.low = 1, .high = 30, .initial = 1}};
inline const Integer probe{
    chapter, "probe", Scope::Lesson, I18N_NOOP("Position"), {.low = 8, .high = 35, .initial = 30}};
inline const Integer position{
    chapter, "position", Scope::Lesson, I18N_NOOP("Position"), {.high = 49, .initial = 23}};
inline const Integer offset{
    chapter, "offset", Scope::Lesson, I18N_NOOP("Offset"), {.low = 1, .high = 15, .initial = 3}};
inline const Integer slipOffset{
    chapter, "slipOffset", Scope::Lesson, I18N_NOOP("Offset"), {.low = 1, .high = 15, .initial = 1}};
inline const Integer length{
    chapter, "length", Scope::Lesson, I18N_NOOP("Length"), {.low = 10, .high = 100, .initial = 50}};
inline const Choice width{chapter, "width", Scope::Lesson, I18N_NOOP("d"), {{"16"}, {"32"}, {"64"}, {"128"}},
                          "64"};
inline const Choice base{chapter, "base", Scope::Lesson, I18N_NOOP("Base"), {{"100"}, {"1000"}, {"10000"}},
                         "10000"};
inline const Choice layout{
    chapter,
    "layout",
    Scope::Lesson,
    I18N_NOOP("The order of the columns"),
    {{"interleaved", I18N_NOOP("interleaved")}, {"sines-first", I18N_NOOP("sines first")}}};
inline const Toggle allColumns{chapter, "allColumns", Scope::Lesson, I18N_NOOP("Every column")};
inline const Integer column{chapter, "column", Scope::Lesson, I18N_NOOP("The column that is plotted")};

inline const Sources problemSources{"positions/problem", {"usual", "shuffled"}};
inline const Sources orderSources{"positions/order", {"usual", "shuffled"}};
inline const Sources recapSources{"positions/recap", {"usual", "shuffled"}};
inline const ShowsCheckpoint checkpointSteps{{"positions/input", "positions/schemes"}};
inline const ShowsCheckpoint encoderSteps{{"positions/problem", "positions/order"}, CheckpointUse::Encoder};

} // namespace attnlab::lessons::positions::controls
