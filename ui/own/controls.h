#pragma once

// A slide of the lecturer's own is a step whose controls hold its Markdown and its pictures.

#include "ui/scene/controls.h"

namespace attnlab::own {

constexpr const char* chapter = "own";
constexpr const char* stepId = "own/slide";

namespace controls {

inline const TextField words{chapter, "markdown", Scope::Step, I18N_NOOP("The slide, in Markdown")};
inline const Stored<QJsonObject> pictures{
    chapter, "pictures", Scope::Step,
    I18N_NOOP("Each picture’s file in base 64, by its name in the Markdown")};
inline const Toggle centred{chapter, "centred", Scope::Step, I18N_NOOP("Centred, as a title slide")};
inline const TextField header{chapter, "header", Scope::Step, I18N_NOOP("A line above the slide")};
inline const TextField footer{chapter, "footer", Scope::Step, I18N_NOOP("A line under the slide")};

} // namespace controls
} // namespace attnlab::own
