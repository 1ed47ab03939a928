#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::decoder::controls {

using namespace lessons::controls;

constexpr const char* chapter = "decoder";

inline const TextField target{chapter, "sentence.target", Scope::Sentence, I18N_NOOP("Target")};
/// Counts the heads of all layers in a row.
inline const Integer anyHead{chapter, "any head", Scope::Model, I18N_NOOP("Head")};
inline const Toggle showWeights{chapter, "show weights", Scope::Step, I18N_NOOP("Show a head’s weights")};
inline const Integer row{chapter, "sentence.row", Scope::Sentence, I18N_NOOP("Row")};
inline const Integer rowsReached{chapter, "sentence.reached", Scope::Sentence, I18N_NOOP("Row")};
inline const Choice zeroed{chapter,
                           "zeroed",
                           Scope::Lesson,
                           I18N_NOOP("Set to 0"),
                           {{"scores", I18N_NOOP("scores")}, {"weights", I18N_NOOP("weights")}}};
inline const Integer pads{chapter, "pads", Scope::Lesson, I18N_NOOP("Padding"), {.high = 6, .initial = 3}};
inline const Toggle maskPadding{chapter, "hide", Scope::Lesson, I18N_NOOP("Mask the padding"), true};
inline const Stored<QJsonObject> forcedWords{chapter, "sentence.forced", Scope::Sentence,
                                             I18N_NOOP("The ids of forced words, by step")};
inline const Real temperature{chapter,
                              "temperature",
                              Scope::Lesson,
                              I18N_NOOP("Temperature"),
                              {.low = 0.1, .high = 3, .initial = 1, .step = 0.1}};
inline const Integer passes{
    chapter, "sentence.passes", Scope::Sentence, I18N_NOOP("Passes"), {.low = 1, .initial = 1}};
inline const EditedCells firstRow{chapter, "first row", I18N_NOOP("Numbers typed into this matrix")};
inline const Integer pocketHead{chapter, "pocket head", Scope::Lesson, I18N_NOOP("Head")};
inline const Integer pocketRow{chapter, "pocket row", Scope::Lesson, I18N_NOOP("Row")};
inline const Integer cachedPasses{chapter, "cached passes", Scope::Step, I18N_NOOP("Passes"), {.low = 1}};
inline const Choice crossSentence{
    chapter,
    "sentence.reordered",
    Scope::Sentence,
    I18N_NOOP("Sentence"),
    {{"example", I18N_NOOP("one whose word order changes")}, {"typed", I18N_NOOP("the typed one")}}};

inline const Sources maskings{"decoder/wrong-masks", {"main", "right", "other"}};
inline const Sources paddings{"decoder/padding", {"main", "other"}};

inline const ShowsCheckpoint decoderSteps{
    {"decoder/unmasked", "decoder/mask", "decoder/wrong-masks", "decoder/cache", "decoder/question"},
    CheckpointUse::Decoder};
inline const ShowsCheckpoint writerSteps{{"decoder/probabilities", "decoder/generate"},
                                         CheckpointUse::Writer};
inline const ShowsCheckpoint translatorSteps{{"decoder/problem", "decoder/shift", "decoder/cross",
                                              "decoder/padding", "decoder/training", "decoder/recap"},
                                             CheckpointUse::Translator};

} // namespace attnlab::lessons::decoder::controls
