#pragma once

#include "core/model/model.h"
#include "ui/page/slide.h"

namespace attnlab::explore {

/// The text with one word changed, and as many tokens. Empty if none is found.
QString suggestedCounterpart(const Model& model, const QString& text);

/// Sets two texts that suit the model, with their answers. Empty for a translator, which any sentence suits,
/// and for a model that can't read them.
Edit patchingExample(const Model& model);

/// On entering the view from `shown`: takes the example, unless the user has typed a text of their own.
void preferPatchingExample(Scene& scene, const SlidePtr& shown);

} // namespace attnlab::explore
