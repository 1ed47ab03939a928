#include "app/figure_flags.h"

#include "app/flag_rules.h"
#include "ui/course/catalogue.h"
#include "ui/explore/tokens/controls.h"
#include "ui/explore/tokens/selection.h"
#include "ui/export/command/essentials.h"

namespace attnlab {
namespace {

using Flags = std::initializer_list<const char*>;

void checkTokenFlags(const Arguments& arguments, const Slide& slide) {
    const std::optional<Site> site = countedSite(slide);
    const auto follows = [&](Kind stack) {
        return slide.followed.contains(explore::controls::hiddenTokens.at(static_cast<int>(stack)).name);
    };
    if (!site || !follows(explore::stackOfKeys(site->kind)))
        refuseFlags(arguments, {"--hide", "--crop"}, i18n("This figure has no such tokens to leave out."));
    if (!site || site->kind != Kind::Cross)
        refuseFlags(arguments, {"--hide-queries", "--crop-queries"},
                    i18n("Only in cross-attention are the queries other tokens than the keys."));
    if (!follows(Kind::Decoder))
        refuseFlags(arguments, {"--hide-queries", "--crop-queries"},
                    i18n("This figure has no such tokens to leave out."));
}

/// A view that chooses a cell by itself may have chosen this one.
bool ignoresPin(const Slide& slide) {
    Scene unpinned = slide.scene;
    unpinned.pin.reset();
    const Slide without = buildSlide(unpinned);
    return !slide.scene.pin || (without.figure.pin != slide.scene.pin &&
                                appearanceOf(without, false) == appearanceOf(buildSlide(slide.scene), false));
}

void checkOtherHead(const Arguments& arguments, const Slide& slide) {
    if (slide.scene.step != "explore/compare")
        refuseFlags(arguments, {"--other-head"}, i18n("Only the view “compare” shows a second head."));
    if (!arguments.figure.otherHead.empty())
        slide.traces.back()->require({slide.figure.grids.at(1).origin.site.kind, Stage::Weights,
                                      explore::controls::otherLayer.in(slide.scene).value_or(0),
                                      explore::controls::otherHead.in(slide.scene).value_or(0)});
}

} // namespace

void checkFigureFlags(const Arguments& arguments, const Scene& start) {
    const QString format = outputFormat(arguments);
    const QString view = start.step.section('/', 1);
    const bool deck = !arguments.lesson.empty() || !arguments.lecture.empty();
    const Flags ofTokens{"--hide",         "--hide-queries", "--crop",
                         "--crop-queries", "--hide-special", "--merge-words"};
    const Flags ofColours{"--scale", "--colours", "--range"};
    const Flags ofViews{"--pin",   "--mute",        "--heads",     "--columns",
                        "--other", "--other-model", "--other-head"};
    if (deck || start.chapter() != explore::controls::chapter)
        for (const Flags flags : {ofTokens, ofColours, ofViews})
            refuseFlags(arguments, flags, i18n("It is for Explore’s views."));
    if (deck)
        refuseFlags(arguments, {"--set", "--with"}, i18n("It is for one figure, not a deck."));
    if (deck || arguments.notes || !QStringList{"png", "svg", "pdf"}.contains(format))
        refuseFlags(arguments, {"--no-inspector", "--no-notices", "--no-footer", "--transparent"},
                    i18n("It is for one figure as a PNG, an SVG or a PDF."));
    if (format != "svg")
        refuseFlags(arguments, {"--editable-text"}, i18n("It is for an SVG."));
    if (start.import())
        refuseFlags(arguments, {"--mute", "--other", "--other-model"},
                    i18n("The figure shows imported or typed numbers, and runs no model."));
    if (!arguments.figure.heads.empty() && view == "panels")
        refuseFlags(arguments, {"--layer", "--head"}, i18n("--heads names the heads."));
    if (view == "changes")
        refuseFlags(arguments, {"--layer", "--head"}, i18n("This view shows every head of every layer."));
    if (format != "csv" && format != "npy")
        return;
    refuseFlags(arguments, {"--scale", "--colours", "--range", "--columns"},
                i18n("A .csv or .npy file holds only numbers."));
    if (QStringList{"heads", "decoding", "labels"}.contains(view))
        refuseFlags(arguments, ofTokens, i18n("This view’s numbers take in every token."));
    if (!QStringList{"sentence", "vectors", "picture"}.contains(view))
        refuseFlags(arguments, {"--pin"}, i18n("This view’s numbers are the same whichever cell is pinned."));
}

void checkFigureFlags(const Arguments& arguments, const Slide& slide) {
    namespace controls = explore::controls;
    const auto require = [&](const Declaration& control, Flags flags, const QString& cause) {
        if (!slide.followed.contains(control.name))
            refuseFlags(arguments, flags, cause);
    };
    require(controls::panels, {"--heads", "--columns"}, i18n("Only the view “panels” has panels."));
    require(controls::otherText, {"--other"}, i18n("This view runs no other text."));
    require(controls::otherModel, {"--other-model"}, i18n("This view runs no other model."));
    require(controls::hideSpecial, {"--hide-special"}, i18n("This figure has no such tokens to leave out."));
    require(controls::mergeWords, {"--merge-words"},
            i18n("This figure shows a number of its own for each piece of a word."));
    require(controls::colours, {"--scale", "--colours", "--range"},
            i18n("This figure has no colour scale of weights that can be changed."));
    checkTokenFlags(arguments, slide);
    checkOtherHead(arguments, slide);
    if (!arguments.figure.pin.empty() && ignoresPin(slide))
        refuseFlags(arguments, {"--pin"}, i18n("That cell is hidden, or this view has no cells to pin."));
    if (!arguments.figure.mute.empty())
        for (const Head head : slide.scene.whatIf.mutedHeads)
            slide.traces.at(0)->require(siteOf(head, Stage::Weights));
}

} // namespace attnlab
