#pragma once

#include "ui/scene/controls.h"
#include "ui/scene/sources.h"

namespace attnlab::explore::controls {

constexpr const char* chapter = "explore";

/// A number, or one of its declared words.
struct RealOrWord : Real {
    using Real::Real;

    bool is(const Scene& scene, const QString& word) const {
        return storedIn(scene) == options[indexOf(word)].name;
    }
};

// What is run, and which part of it is shown.
inline const TextField target{chapter, "sentence.target", Scope::Sentence, I18N_NOOP("Target")};
inline const TextField secondText{chapter, "second", Scope::Lesson, I18N_NOOP("Second text")};
inline const Integer generate{chapter, "generate", Scope::Lesson, I18N_NOOP("Generate"), {.high = 200}};
inline const Toggle chat{chapter, "chat", Scope::Model, I18N_NOOP("Chat template")};
inline const Integer answer{chapter, "sentence.answer", Scope::Sentence, I18N_NOOP("Answer length"),
                            generate.range};
inline const Keyword kind{chapter, "kind", Scope::Model, I18N_NOOP("The kind of attention"), kindOptions()};
inline const Integer layer{chapter, "layer", Scope::Model, I18N_NOOP("Layer")};
inline const Integer head{chapter, "head", Scope::Model, I18N_NOOP("Head")};

// The Display menu.
inline const Toggle hideSpecial{chapter, "hideSpecial", Scope::Lesson, I18N_NOOP("Hide special tokens")};
inline const Toggle hideTemplate{chapter, "hideTemplate", Scope::Model, I18N_NOOP("Hide template tokens")};
inline const Toggle writtenRows{chapter, "writtenRows", Scope::Lesson,
                                I18N_NOOP("Label each row with the word it writes")};
inline const Toggle unclipped{chapter, "unclipped", Scope::Lesson, I18N_NOOP("Don’t clip outliers")};
inline const Keyword colours{chapter,
                             "colours",
                             Scope::Lesson,
                             I18N_NOOP("Colour map"),
                             {{"indigo", I18N_NOOP("Indigo")},
                              {"viridis", "Viridis"},
                              {"cividis", "Cividis"},
                              {"greys", I18N_NOOP("Greys")}}};
inline const RealOrWord weightRange{chapter,
                                    "range",
                                    Scope::Lesson,
                                    I18N_NOOP("Range of weights"),
                                    {.low = 1e-6, .high = 1e6, .initial = 1},
                                    {{"largest", I18N_NOOP("0 to the largest weight")}}};

// Those of single views.
inline const Keyword stage{chapter, "stage", Scope::Lesson, I18N_NOOP("Stage"), stageOptions()};
inline const Keyword stack{chapter, "stack", Scope::Lesson, I18N_NOOP("The stack, for a stage that two have"),
                           kindOptions()};
inline const Stored<QJsonArray> zoom{chapter, "sentence.zoom", Scope::Sentence,
                                     I18N_NOOP("The part of a large map that is in view")};
inline const Real threshold{chapter,
                            "threshold",
                            Scope::Lesson,
                            I18N_NOOP("Threshold"),
                            {.high = 0.5, .initial = 0.05, .step = 0.01}};
inline const Integer query{chapter, "sentence.query", Scope::Sentence, I18N_NOOP("Query")};
inline const Integer key{chapter, "sentence.key", Scope::Sentence, I18N_NOOP("The key that is shown")};
inline const Choice counterpart{chapter,
                                "counterpart",
                                Scope::Lesson,
                                I18N_NOOP("Compare with"),
                                {{"head", I18N_NOOP("another head")},
                                 {"sentence", I18N_NOOP("another sentence")},
                                 {"model", I18N_NOOP("another model")},
                                 {"original", I18N_NOOP("the original")}}};
inline const TextField otherText{chapter, "otherText", Scope::Lesson, I18N_NOOP("Sentence")};
inline const TextField otherModel{chapter, "otherModel", Scope::Lesson, I18N_NOOP("Model"),
                                  Declaration::Type::ModelName};
inline const Integer otherLayer{chapter, "otherLayer", Scope::Lesson, I18N_NOOP("Layer")};
inline const Integer otherHead{chapter, "otherHead", Scope::Lesson, I18N_NOOP("Head")};
inline const Choice headOrder{chapter,
                              "sort",
                              Scope::Lesson,
                              I18N_NOOP("Sort by"),
                              {{"position", I18N_NOOP("position")},
                               {"entropy", I18N_NOOP("entropy")},
                               {"previous-token", I18N_NOOP("previous-token share")},
                               {"self", I18N_NOOP("self share")},
                               {"first-token", I18N_NOOP("first-token share")},
                               {"muting", I18N_NOOP("effect of muting")}}};
inline const Integer headsPage{chapter, "page", Scope::Lesson, I18N_NOOP("Page"), {.low = 1, .initial = 1}};
inline const Stored<QJsonArray> meanHeads{chapter, "meanHeads", Scope::Lesson,
                                          I18N_NOOP("The averaged heads, each as [layer, head]")};
inline const Integer word{chapter, "sentence.time", Scope::Sentence, I18N_NOOP("Word")};
inline const Integer beamWidth{
    chapter, "beams", Scope::Lesson, I18N_NOOP("Beam width"), {.low = 1, .high = 5, .initial = 3}};
inline const Integer beamStep{
    chapter, "sentence.step", Scope::Sentence, I18N_NOOP("Step"), {.low = 1, .initial = 1}};
inline const Choice overlay{chapter,
                            "overlay",
                            Scope::Lesson,
                            I18N_NOOP("Show"),
                            {{"head", I18N_NOOP("one head")},
                             {"mean", I18N_NOOP("the layer’s mean")},
                             {"rollout", I18N_NOOP("the rollout")}}};
inline const Integer patchesAcross{
    chapter, "patchesAcross", Scope::Lesson, I18N_NOOP("Patches across"), {.low = 1, .initial = 1}};

// What the inspector is open on, where that is no cell of a trace.
inline const Toggle inspectsDifference{chapter, "inspectDifference", Scope::Step,
                                       I18N_NOOP("Inspect the difference")};
inline const Stored<QJsonArray> inspectedHead{
    chapter, "inspectedHead", Scope::Model,
    I18N_NOOP("The head whose measure is inspected, as [layer, head]")};
inline const Stored<QJsonArray> inspectedPath{chapter, "sentence.path", Scope::Sentence,
                                              I18N_NOOP("The token ids of the beam’s inspected path")};
inline const Toggle inspectsScore{chapter, "sentence.pathScore", Scope::Sentence,
                                  I18N_NOOP("Inspect that path’s score")};

inline const Sources sources{chapter, {"main", "other"}};
inline const ShowsCheckpoint checkpointSteps{{chapter}};

} // namespace attnlab::explore::controls
