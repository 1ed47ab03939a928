#include "ui/train/view.h"

#include "ui/train/captions.h"
#include "ui/train/controls.h"
#include "ui/train/picture.h"

namespace attnlab {
namespace train {
namespace {

QString headName(Site site) {
    return i18n("layer %1, head %2", site.layer, site.head);
}

/// Empty for the clearest.
std::optional<Site> chosenHead(Page& page, const TrainingSettings& settings, Kind kind) {
    const auto siteAt = [=](int index) {
        return Site{kind, Stage::Weights, (index - 1) / settings.heads, (index - 1) % settings.heads};
    };
    const int count = settings.layers * settings.heads;
    if (count == 1)
        return std::nullopt;
    const auto readout = [&](double value) {
        return value == 0 ? i18n("the clearest") : headName(siteAt(qRound(value)));
    };
    const int index = page.control(controls::shownHead, {.high = count, .readout = readout});
    return index == 0 ? std::nullopt : std::optional(siteAt(index));
}

/// Where the loss had come half of its way down. Empty while no step lies between the start and now.
std::optional<int> halfwayStep(const Progress& progress) {
    const auto& unseen = progress.history.unseen;
    const double half = (unseen.at(0).loss + progress.history.latest().loss) / 2;
    std::optional<int> found;
    for (const auto& [step, score] : unseen) {
        if (step > 0 && step < progress.soundStep)
            found = step;
        if (found && !(score.loss > half))
            break;
    }
    return found;
}

void sayDivergence(Page& page, const TrainingRun& run, const Progress& progress, const Real& rate) {
    if (progress.diverged)
        page.addNotice({divergenceText(run, progress), i18n("Try a tenth of the rate"),
                        changeSetting(rate.set(run.settings().learningRate / 10)), false});
}

void credit(Page& page, const Plan& plan, const QStringList& heads) {
    const TrainingSettings& settings = plan.settings;
    const QString subject =
        plan.isOwn() ? plan.file : i18n(controls::task.options[controls::task.indexOf(plan.task)].label);
    QStringList facts{i18n("Trained just now: %1", subject), i18n("seed %1", settings.seed)};
    for (const auto& [option, present] :
         {std::pair("positions", settings.positions), {"mask", settings.mask}})
        if (!present && plan.change != option)
            facts << Plan::describe(option, settings);
    for (const QString& fact : facts + heads)
        page.addFootnote(fact);
    page.addFootnote(i18n("Rows are outputs, columns inputs"));
    page.setLegend({});
    page.setHint(i18n("Drag along the curve"));
    page.setNotes(i18n("Each heatmap is one head on one example that training never sees. A row is the query "
                       "that predicts one "
                       "output, given the right tokens before it; its label is the model’s likeliest token, "
                       "crossed if it is wrong. "
                       "The columns are the keys, and ⋯ adds up those that are not shown. The loss is the "
                       "mean of −ln p(the right "
                       "token). Nothing in it mentions attention: a pattern appears only because it lowers "
                       "the loss. A seed repeats "
                       "a run exactly."));
}

void drawTraining(Page& page) {
    const Plan plan(page.scene());
    const Runs runs = runsOf(page.scene(), page.stop());
    const Progress progress(*runs.main, controls::trained.in(page.scene()).value_or(0), page.stop());
    const int last = progress.diverged ? progress.history.steps : plan.settings.steps;
    const auto readout = [&](double step) { return i18n("%1 of %2", qRound(step), plan.settings.steps); };
    const int step = page.control(controls::trained, {.high = last, .walked = true, .readout = readout});
    const Excerpt excerpt(plan, *runs.data,
                          !plan.settings.mask || (runs.other && !runs.other->settings().mask));
    const std::optional<Site> chosen = chosenHead(page, plan.settings, excerpt.kind);
    const auto headIn = [&](const TrainingRun& run, int at) {
        return chosen && chosen->layer < run.settings().layers ? *chosen
                                                               : clearestHead(page, run, at, excerpt);
    };
    const Site head = headIn(*runs.main, progress.soundStep);
    const auto mainAt = [&](int at, const char* source) {
        Snapshot snapshot = snapshotOf(page, *runs.main, at, excerpt, head, source);
        snapshot.heading = i18n("step %1", at);
        return snapshot;
    };
    Snapshot latest = mainAt(progress.soundStep, "main");
    std::vector<LossCurve> curves{{progress.history, page.theme().weight}};
    std::vector<MapPlace> maps;
    QStringList heads{headName(head)};

    if (runs.other) {
        const Progress beside(*runs.other, step, page.stop());
        const Site otherHead = headIn(*runs.other, beside.soundStep);
        Snapshot other = snapshotOf(page, *runs.other, beside.soundStep, excerpt, otherHead, "other");
        latest.heading = Plan::describe(plan.change, plan.settings);
        other.heading = Plan::describe(plan.change, runs.other->settings());
        if (latest.step != other.step)
            for (Snapshot* one : {&latest, &other})
                one->heading += " · " + i18n("step %1", one->step);
        latest.colour = page.theme().weight;
        other.colour = page.theme().changed;
        curves.push_back({beside.history, other.colour});
        maps = {latest, other};
        if (otherHead != head)
            heads = QStringList{i18n("%1: %2", latest.heading, headName(head)),
                                i18n("%1: %2", other.heading, headName(otherHead))};
        page.setTitle(i18n("Ablation: change one thing, and train again"));
        page.setCaption(progress.diverged ? divergenceText(*runs.main, progress)
                        : beside.diverged ? divergenceText(*runs.other, beside)
                                          : captionOfComparison(page, plan, runs, latest, other));
        sayDivergence(page, *runs.other, beside,
                      plan.change == "learningRate" ? controls::otherRate : controls::learningRate);
    } else {
        maps.resize(std::max(2, mapsAbreast(page, excerpt)));
        maps.front() = latest.step == 0 ? latest : mainAt(0, "other");
        if (const std::optional<int> halfway = halfwayStep(progress); halfway && maps.size() == 3)
            maps[1] = mainAt(*halfway, "halfway");
        if (latest.step > 0)
            maps.back() = latest;
        page.setCaption(captionOfRun(page, plan, *runs.main, progress, latest));
    }
    sayDivergence(page, *runs.main, progress, controls::learningRate);
    page.show(pictureOf(page, excerpt, maps, curves, plan.settings.steps));
    page.setNumbers(latest.weights);
    credit(page, plan, heads);
}

} // namespace
} // namespace train

const Chapter& trainChapter() {
    static const Chapter chapter{
        train::controls::chapter,
        I18N_NOOP("Train"),
        {{"run", I18N_NOOP("Train"), I18N_NOOP("Training: nobody tells attention where to look"),
          train::drawTraining}}};
    return chapter;
}

} // namespace attnlab
