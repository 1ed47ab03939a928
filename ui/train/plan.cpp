#include "ui/train/plan.h"

#include "core/training/toy_tasks.h"
#include "ui/library/library.h"
#include "ui/page/page.h"
#include "ui/train/controls.h"

#include <cmath>

namespace attnlab::train {
namespace {

TrainingDataPtr dataOfTask(const QString& task) {
    static const auto all = [] {
        std::map<QString, TrainingDataPtr> tasks;
        for (const std::string_view name : toyTaskNames)
            tasks[asText(std::string(name))] = taskData(name);
        return tasks;
    }();
    return all.at(task);
}

TrainingDataPtr dataOfText(const Scene& scene, const Plan& plan, const StopRequested& stop) {
    const QString lines = controls::data.in(scene).value("lines").toString();
    const std::string text = lines.toStdString();
    if (text.empty())
        throw Error("There is nothing to train on yet. Choose your own text or pairs under “Task”.");
    if (text.size() > maxSceneTextBytes)
        throw Error("The text of %1 is damaged. Choose its file again.", plan.file);
    // The figure and the sidebar both ask at once, and one tokenizer is enough.
    static std::mutex learning;
    const std::scoped_lock lock(learning);
    return remembered(
        keyOf(plan.task, plan.file, lines),
        [&] {
            return textData({plan.task == "pairs", text}, plan.file.toStdString(), stop);
        },
        [&](const TrainingData& data) { return Cost{4 * text.size() + 8 * data.tokenizerJson.size()}; });
}

TrainingSettings usualSettings(const Plan& plan) {
    if (plan.isOwn())
        return textDefaults(plan.task == "pairs");
    TrainingSettings settings = dataOfTask(plan.task)->defaults;
    // These two are learned so soon that the rest of the curve would be flat.
    if (plan.task == "reverse" || plan.task == "copy")
        settings.steps = 60;
    return settings;
}

} // namespace

Plan::Plan(const Scene& scene)
    : task(controls::task.in(scene).value_or("reverse")),
      file(isOwn() ? controls::data.in(scene).value("name").toString().left(100) : QString()),
      settings(usualSettings(*this)), change(controls::compare.in(scene).value_or("nothing")) {
    settings.layers = controls::layers.in(scene).value_or(settings.layers);
    settings.heads = controls::heads.in(scene).value_or(settings.heads);
    settings.width = controls::width.in(scene).value_or(settings.width);
    settings.steps = std::clamp(controls::steps.in(scene).value_or(settings.steps), 1, controls::mostSteps);
    settings.seed = std::max(0, controls::seed.in(scene).value_or(0));
    settings.learningRate = controls::learningRate.in(scene).value_or(settings.learningRate);
    settings.positions = controls::positions.in(scene).value_or(true);
    settings.mask = controls::mask.in(scene).value_or(true);
    otherRate = controls::otherRate.in(scene).value_or(settings.learningRate / 10);
}

TrainingSettings Plan::changed(const QString& option) const {
    TrainingSettings other = settings;
    if (option == "positions")
        other.positions = !settings.positions;
    else if (option == "mask")
        other.mask = !settings.mask;
    else if (option == "layers")
        other.layers = settings.layers == 1 ? 2 : 1;
    else if (option == "learningRate")
        other.learningRate = otherRate;
    return other;
}

QString Plan::describe(const QString& option, const TrainingSettings& settings) {
    if (option == "positions")
        return settings.positions ? i18n("with positions") : i18n("no positions");
    if (option == "mask")
        return settings.mask ? i18n("with the mask") : i18n("no mask");
    if (option == "layers")
        return settings.layers == 1 ? i18n("one layer") : i18n("%1 layers", settings.layers);
    return i18n("learning rate %1", QString::number(settings.learningRate));
}

QJsonObject runControlsOf(const Scene& scene) {
    QJsonObject deciding = scene.controls;
    for (const QString& name : {controls::trained.name, controls::shownHead.name, controls::compare.name,
                                controls::otherRate.name, inspectedNumber.name})
        deciding.remove(name);
    return deciding;
}

Runs runsOf(const Scene& scene, const StopRequested& stop) {
    const Plan plan(scene);
    const TrainingDataPtr data = plan.isOwn() ? dataOfText(scene, plan, stop) : dataOfTask(plan.task);
    return {data, trainingRun(data, plan.settings),
            plan.change == "nothing" ? nullptr : trainingRun(data, plan.changed(plan.change))};
}

Progress::Progress(const TrainingRun& run, int step, const StopRequested& stop)
    : history(run.historyTo(step, stop)) {
    // The trainer would only find it out at the next step.
    const double guessing = std::log(run.data().vocabulary.target->size());
    diverged = history.diverged || !(history.latest().loss <= 10 * guessing);
    soundStep = std::max(0, history.steps - (diverged ? 1 : 0));
}

Edit chooseTask(const QString& task) {
    return [task](Scene& scene) {
        scene.controls = {};
        scene.pin.reset();
        controls::task.set(task)(scene);
    };
}

Edit chooseText(const TrainingText& text, const QString& file) {
    if (text.lines.size() > maxSceneTextBytes)
        throw Error(
            "%1 has more than %2 MiB of text, the most that the window trains on. Use “attnlab train”.", file,
            maxSceneTextBytes >> 20);
    return [pairs = text.pairs,
            data = QJsonObject{{"name", file}, {"lines", asText(text.lines)}}](Scene& scene) {
        chooseTask(pairs ? "pairs" : "corpus")(scene);
        controls::data.set(data)(scene);
    };
}

Edit changeSetting(Edit change) {
    return [change = std::move(change)](Scene& scene) {
        const QJsonObject before = scene.controls;
        change(scene);
        if (scene.controls == before)
            return;
        controls::trained.clear()(scene);
        controls::shownHead.clear()(scene);
        scene.pin.reset();
    };
}

} // namespace attnlab::train
