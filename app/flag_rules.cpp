#include "app/flag_rules.h"

#include "app/commands.h"
#include "ui/course/catalogue.h"
#include "ui/course/sentence_use.h"
#include "ui/explore/subject.h"
#include "ui/explore/views.h"
#include "ui/export/picture.h"
#include "ui/inspector/names.h"
#include "ui/lessons/common/controls.h"
#include "ui/library/models.h"
#include "ui/sandbox/view.h"
#include "ui/words/i18n.h"

#include <QFileInfo>

namespace attnlab {
namespace {

/// For one that scripts give to every step or format, where the file is what was asked for all the same.
void warnOfFlag(const char* flag, const QString& cause) {
    tellUser(i18n("%1 has no effect here. %2", QString(flag), cause));
}

/// The resolution counts only in a bitmap, or where it turns the width into the format's own unit.
bool ignoresDpi(const Arguments& arguments) {
    PictureOptions options;
    if (!arguments.width.empty())
        options.setWidth(asText(arguments.width));
    const QString format = outputFormat(arguments);
    return format == "svg" ||
           (options.unit == PictureOptions::Unit::Pixels ? format == "gif" || format == "pptx"
                                                         : format == "pdf");
}

/// The traced matrices that the figure draws, the exported one first.
QList<Site> sitesShownIn(const Slide& slide) {
    QList<Site> sites;
    if (slide.numbers && slide.numbers->origin)
        sites << slide.numbers->origin->site;
    for (const CellGrid& grid : slide.figure.grids)
        sites << grid.origin.site;
    return sites;
}

void checkCourseInputFlags(const Arguments& arguments, const Scene& scene) {
    const QString lesson = asText(arguments.lesson);
    const auto showsPicture = [&](const QString& step) {
        return (step == scene.step || lesson == "all" || step.startsWith(lesson + '/')) &&
               checkpointUse(step) == CheckpointUse::Pictures;
    };
    if (std::ranges::none_of(courseStepIds(), showsPicture))
        refuseFlags(arguments, {"--image"}, i18n("Only Explore and the lesson “pictures” show a picture."));
    if (!lesson.isEmpty())
        refuseFlags(arguments, {"--second"}, i18n("A whole lesson reads one text. Choose a step."));
}

} // namespace

void refuseFlags(const Arguments& arguments, std::initializer_list<const char*> flags, const QString& cause) {
    for (const char* flag : flags)
        if (arguments.given.contains(flag))
            throw Error("%1 has no effect here. %2", flag, cause);
}

QString outputFormat(const Arguments& arguments) {
    return QFileInfo(asText(arguments.output)).suffix().toLower();
}

void checkFlags(const Arguments& arguments, const Scene& start) {
    const bool numbers = outputFormat(arguments) == "csv" || outputFormat(arguments) == "npy";
    const auto viewIs = [&](const QStringList& views) { return views.contains(asText(arguments.view)); };
    const bool showsStage =
        viewIs({"heatmap"}) ||
        (arguments.stage == "weights" && viewIs({"stages", "links", "sentence", "compare", "changes",
                                                 "panels", "heads", "mean", "labels", "picture"}));
    if (numbers)
        refuseFlags(arguments, {"--width", "--dpi", "--theme", "--title", "--no-title", "--no-caption"},
                    i18n("A .csv or .npy file holds only numbers."));
    if (outputFormat(arguments) == "html")
        refuseFlags(arguments, {"--width", "--dpi"}, i18n("A web page fits the reader’s screen."));
    if (outputFormat(arguments) != "pdf")
        refuseFlags(arguments, {"--notes"}, i18n("It is for a PDF. A PPTX always has the notes."));
    if ((start.import() && start.chapter() == exploreViews().name) ||
        start.chapter() == sandboxChapter().name)
        refuseFlags(arguments, {"--model", "--text", "--second", "--target", "--generate", "--chat"},
                    i18n("The figure shows imported or typed numbers, and runs no model."));
    if (start.chapter() == "train")
        refuseFlags(arguments, {"--model"}, i18n("The figure shows the model that it trains."));
    if (arguments.target)
        refuseFlags(arguments, {"--generate"},
                    i18n("--target gives the whole text, so nothing is generated."));
    if (!showsStage)
        refuseFlags(arguments, {"--stage"}, i18n("Only the view “heatmap” shows a stage of your choice."));
    if (viewIs({"beam"}))
        refuseFlags(arguments, {"--kind", "--layer", "--head", "--target"},
                    i18n("Beam search chooses its own words, and shows no attention."));
    if (viewIs({"beam"}) && arguments.generate == 0)
        refuseFlags(arguments, {"--generate"}, i18n("Beam search writes at least one token."));
    if (viewIs({"lens"}))
        refuseFlags(arguments, {"--kind", "--layer", "--head"},
                    i18n("The logit lens reads every layer, and shows no attention."));
    if (viewIs({"words"}))
        refuseFlags(arguments, {"--kind", "--layer", "--head"},
                    i18n("This view’s methods choose their own layers and heads."));
    else
        refuseFlags(arguments, {"--method", "--explain", "--baseline"},
                    i18n("Only the view “words” explains a prediction."));
    if (!arguments.words.method.empty() && arguments.words.method != "integrated")
        refuseFlags(arguments, {"--baseline"}, i18n("Only integrated gradients have a baseline."));
    if (arguments.words.baseline == "mean" && !arguments.image.empty())
        refuseFlags(arguments, {"--baseline"},
                    i18n("A picture’s patches have no table to take the mean of."));
    if (viewIs({"heads"}))
        refuseFlags(arguments, {"--layer"}, i18n("This view shows every layer."));
    if (!viewIs({"picture"}))
        refuseFlags(arguments, {"--overlay"}, i18n("Only the view “picture” lays attention over a picture."));
    if (viewIs({"heads", "mean", "rollout"}) || arguments.overlay == "mean" || arguments.overlay == "rollout")
        refuseFlags(arguments, {"--head"}, i18n("This view takes in every head of a layer."));
    if (viewIs({"decoding"}) && numbers)
        refuseFlags(arguments, {"--kind", "--layer", "--head"},
                    i18n("This view’s numbers are the words’ probabilities, which belong to no head."));
    if (arguments.dpi > 0 && ignoresDpi(arguments))
        warnOfFlag("--dpi", i18n("In this format, the width alone sets the size."));
}

void checkInputFlags(const Arguments& arguments, const Scene& scene) {
    if (scene.chapter() != exploreViews().name)
        return checkCourseInputFlags(arguments, scene);
    if (scene.import() && scene.step != "explore/picture")
        refuseFlags(arguments, {"--image"}, i18n("Only the view “picture” lays attention over a picture."));
    if (scene.import())
        return;
    const ModelPtr model = openModel(scene.model);
    const ModelInfo& info = model->info();
    if (info.picture)
        refuseFlags(arguments, {"--text", "--second", "--target"},
                    i18n("%1 reads pictures, not text.", asText(info.name)));
    else
        refuseFlags(arguments, {"--image"}, i18n("%1 reads text, not pictures.", asText(info.name)));
    if (!info.readsPair)
        refuseFlags(arguments, {"--second"}, i18n("%1 reads one text, not a pair.", asText(info.name)));
}

void checkFlags(const Arguments& arguments, const Slide& slide) {
    const auto query = std::ranges::find(slide.controls, QString("sentence.query"), &Control::name);
    if (query == slide.controls.end())
        refuseFlags(arguments, {"--query"}, i18n("This figure has no query to choose."));
    else if (arguments.query && query->value != *arguments.query)
        throw Error("There is no row %1: the rows are 0 to %2.", *arguments.query, query->high);
    if (slide.scene.chapter() != exploreViews().name &&
        std::ranges::count(slide.controls, lessons::controls::secondText.name, &Control::name) == 0)
        refuseFlags(arguments, {"--second"},
                    i18n("This step, with this model, reads one text and not a pair."));
    const QList<Site> sites = sitesShownIn(slide);
    const auto hasAttention = [](const TracePtr& trace) {
        return trace->layers(explore::usualKind(*trace)) > 0;
    };
    const auto isOfKind = [&](Site site) { return nameOf(site.kind) == arguments.kind; };
    const auto setsLength = [](const Control& one) {
        return one.name == "generate" || one.name == "sentence.answer";
    };
    if (std::ranges::none_of(slide.controls, setsLength))
        refuseFlags(arguments, {"--generate"},
                    i18n("In a figure, only a decoder-only model with an output layer writes a chosen number "
                         "of tokens."));
    if (!sites.isEmpty() && std::ranges::none_of(sites, isOfKind))
        refuseFlags(arguments, {"--kind"},
                    i18n("This view or stage can’t show that kind. Choose another, or none."));
    // Only a heatmap can show a stage that the heads or the layers share, or a model's states.
    if (arguments.view == "heatmap") {
        const Site shown = sites.value(0);
        if (!hasLayer(shown.stage) || shown.layer != arguments.layer)
            refuseFlags(arguments, {"--layer"}, i18n("This stage has no layers to choose from."));
        if (!hasHead(shown.stage) || shown.head != arguments.head)
            refuseFlags(arguments, {"--head"}, i18n("This stage has no heads to choose from."));
    } else if (std::ranges::none_of(slide.traces, hasAttention)) {
        refuseFlags(arguments, {"--kind", "--layer", "--head"}, i18n("This model has no attention."));
    }
    if (arguments.text && arguments.view.empty() && ignoresSentence(slide.scene))
        warnOfFlag("--text", i18n("This step shows an example of its own, not this sentence."));
}

} // namespace attnlab
