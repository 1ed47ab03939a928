#pragma once

#include "app/arguments.h"
#include "ui/page/slide.h"

namespace attnlab {

/// The ending of the name after -o, in lower case.
QString outputFormat(const Arguments& arguments);

/// Throws an Error for the first of the flags that was given.
void refuseFlags(const Arguments& arguments, std::initializer_list<const char*> flags, const QString& cause);

// Each throws an Error that names an option of `export` that would be ignored or replaced, and says why.

/// By the format, the view and the scene that the options are about to change.
void checkFlags(const Arguments& arguments, const Scene& start);
/// By what the figure turned out to show.
void checkFlags(const Arguments& arguments, const Slide& slide);

/// The same for --text, --second and --image, once the scene has its model.
void checkInputFlags(const Arguments& arguments, const Scene& scene);

} // namespace attnlab
