#include "tests/ui/walk/home.h"

#include "tests/ui/walk/heap.h"
#include "ui/lessons/circuits/copying.h"
#include "ui/library/library.h"
#include "ui/library/models.h"
#include "ui/train/controls.h"
#include "ui/train/plan.h"

#include <QApplication>
#include <QClipboard>
#include <QPixmapCache>

namespace attnlab::test {
namespace {

constexpr QSize homeSize{900, 560};

} // namespace

Home::Home(Window& ui) : ui_(ui), kept_{lessons::circuits::copyingRun(1), lessons::circuits::copyingRun(2)} {
    for (const BundledModel& model : bundledModels())
        kept_.push_back(openModel(model.name()));
    ui.window.resize(homeSize);
}

Scene Home::scene() {
    Scene scene = sceneAt(courseStepIds().first());
    scene.model = "zh-en-transformer";
    return scene;
}

void Home::enter() {
    ui_.workspace.setPlaying(false);
    ui_.window.lectureDocument().resume({}, {}, {});
    // The Train tab holds its last run, so it is given one that nobody has trained.
    Scene untrained = scene();
    untrained.setStep(train::stepId);
    train::controls::seed.set(1'000'000)(untrained);
    ui_.workspace.show(untrained);
    ui_.workspace.resume({scene()}, std::nullopt, {});
    ui_.window.resize(homeSize);
}

qint64 Home::emptyCaches() {
    QApplication::clipboard()->clear();
    QPixmapCache::clear();
    const qint64 before = liveHeapBytes();
    library().setBudget(library().setBudget(0));
    return before - liveHeapBytes();
}

} // namespace attnlab::test
