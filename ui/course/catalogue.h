#pragma once

#include "ui/page/page.h"
#include "ui/page/step.h"

namespace attnlab {

/// The ids of the course's steps, in order.
QStringList courseStepIds();

/// Any lesson's step or view. Throws Error if there is none with that id.
const Step& stepNamed(const QString& id);

/// Runs what the scene needs and draws it. Throws Error for bad input, and Cancelled once `stop` says so.
Slide buildSlide(const Scene& scene, const PageSetup& setup = {}, const StopRequested& stop = {},
                 const QString& ownTitle = {});

/// Where Next or Back leads from a slide: along its walked slider, to its answer, then to the neighbouring
/// step. Nothing at the ends of the course, or outside it.
std::optional<Scene> sceneAfter(const Slide& slide);
std::optional<Scene> sceneBefore(const Slide& slide);

} // namespace attnlab
