#pragma once

#include <QFlags>
#include <QString>

#include <vector>

namespace attnlab {

class Page;

/// What a step is about, on the small map of the model.
enum class ModelPart {
    Embeddings = 1 << 0,
    Positions = 1 << 1,
    EncoderAttention = 1 << 2,
    EncoderFeedForward = 1 << 3,
    DecoderAttention = 1 << 4,
    CrossAttention = 1 << 5,
    DecoderFeedForward = 1 << 6,
    Output = 1 << 7,
    WholeTransformer = (1 << 8) - 1,
    EncoderRnn = 1 << 8,
    DecoderRnn = 1 << 9,
    RnnAttention = 1 << 10,
};
Q_DECLARE_FLAGS(ModelParts, ModelPart)
constexpr ModelParts operator|(ModelPart a, ModelPart b) {
    return ModelParts(a) | b;
}

enum class Road { Main, Deeper };

/// A lesson's step or one of Explore's views. The texts are untranslated (I18N_NOOP).
struct Step {
    const char* name;  ///< The second half of its id. Saved lectures depend on it.
    const char* label; ///< A few words for the list.
    const char* title; ///< The claim that the figure makes.
    void (*draw)(Page&);
    ModelParts about = {};
    Road road = Road::Main; ///< Next can skip the deeper steps.
};

/// A lesson, or Explore.
struct Chapter {
    const char* name;
    const char* title;
    std::vector<Step> steps;

    QString idOf(const Step& step) const { return QString(name) + '/' + step.name; }
};

} // namespace attnlab
