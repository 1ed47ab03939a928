#pragma once

#include <QString>

#include <vector>

namespace attnlab {

class Page;

/// A lesson's step or one of Explore's views. The texts are untranslated (I18N_NOOP).
struct Step {
    const char* name;  ///< The second half of its id. Saved lectures depend on it.
    const char* label; ///< A few words for the list.
    const char* title; ///< The claim that the figure makes.
    void (*draw)(Page&);
};

/// A lesson, or Explore.
struct Chapter {
    const char* name;
    const char* title;
    std::vector<Step> steps;

    QString idOf(const Step& step) const { return QString(name) + '/' + step.name; }
};

} // namespace attnlab
