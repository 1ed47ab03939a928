#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/layout_check.h"
#include "ui/explore/views.h"
#include "ui/library/languages.h"
#include "ui/sandbox/matrices.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

const std::vector<PageSetup> everyShape{{.onScreen = true},
                                        {.size = squarerSlideSize, .onScreen = true},
                                        {.size = squarerSlideSize, .textScale = 1.5, .onScreen = true},
                                        {.size = {560, 720}}};

std::string shapeName(const PageSetup& setup) {
    return QString("%1 wide, text × %2").arg(setup.size.width()).arg(setup.textScale).toStdString();
}

QString missingFrom(const Figure& figure, QStringList labels) {
    const QStringList texts = textsOf(figure);
    labels.removeIf([&](const QString& label) { return texts.contains(label); });
    return labels.join(' ');
}

/// By a pin, or by a click on the last number that offers it.
Scene withInspector(const Slide& slide) {
    Scene scene = slide.scene;
    if (!slide.figure.grids.empty()) {
        scene.pin = slide.figure.grids.front().origin.pin(1, 1);
        return scene;
    }
    for (const Hotspot& hotspot : slide.figure.hotspots)
        if (hotspot.tip.contains(i18n("Click to see where it comes from.")) ||
            hotspot.tip == i18n("Click to see the measure of layer %1, head %2 worked out.", 1, 1))
            scene = edited(slide.scene, hotspot.click);
    return scene;
}

QStringList labelsThatMustFit(const QString& view, const Trace& trace, Kind kind) {
    if (view == "heads" || view == "changes" || view == "beam" || view == "ranking" || view == "patching")
        return {};
    if (view == "lens")
        return labelsOf(trace.queries(Kind::Decoder));
    const bool keysOnly = view == "vectors" || view == "decoding" || view == "words";
    return labelsOf(trace.keys(kind)) + (keysOnly ? QStringList() : labelsOf(trace.queries(kind)));
}

} // namespace

TEST_CASE("Every view fits sixteen tokens into every shape, and marks any that its inspector hides",
          "[explore][shapes]") {
    const Step step = GENERATE(from_range(viewsOfText()));
    const QString view = step.name;
    for (const auto& [wanted, pair] : {std::pair(Language::English, "en-fr"), {Language::Chinese, "zh-en"}}) {
        const InLanguage scope(wanted);
        for (const QString& text : {exampleSentences(pair).first(), sixteenTokens(pair)}) {
            Scene scene = sceneAt("explore/" + view, text, pair);
            scene.controls = {{"sort", 1}};
            for (const PageSetup& setup : everyShape) {
                INFO(view.toStdString() << ", " << shapeName(setup) << ": " << text.toStdString());
                const Slide slide = buildSlide(scene, setup);
                const Kind kind = view == "rollout" ? Kind::Encoder : Kind::Cross;
                CHECK(layoutFaults(slide, setup).mid(0, 3).join('\n') == "");
                CHECK(missingFrom(slide.figure, labelsThatMustFit(view, *slide.traces[0], kind)) == "");
                const Slide inspected = buildSlide(withInspector(slide), setup);
                CHECK(inspected.scene != slide.scene);
                CHECK(layoutFaults(inspected, setup).mid(0, 3).join('\n') == "");
            }
        }
    }
}

TEST_CASE("The Sandbox fits every shape, with whole labels", "[sandbox][shapes]") {
    const int preset = GENERATE(0, 1, 3);
    const QString sentence = GENERATE(
        "I love deep learning", "My brother bought a new house last year , but he still lives with us .",
        "我 哥 哥 昨 天 晚 上 在 家 里 看 了 一 本 书 。");
    const QStringList tokens = sentence.split(' ');
    AttendInput input = parseAttendInput(sandbox::presets()[preset].json);
    for (const sandbox::Dimension side : {sandbox::Queries, sandbox::Keys})
        setLength(input, side, static_cast<int>(tokens.size()));
    input.tokens.clear();
    for (const QString& token : tokens)
        input.tokens.push_back(token.toStdString());
    const Scene scene = edited(sceneAt(sandbox::stepId), sandbox::open(input));
    for (const Language wanted : {Language::English, Language::Chinese}) {
        const InLanguage scope(wanted);
        for (const PageSetup& setup : everyShape) {
            INFO("preset " << preset << ", " << shapeName(setup) << ": " << sentence.toStdString());
            const Slide slide = buildSlide(scene, setup);
            CHECK(layoutFaults(slide, setup).mid(0, 3).join('\n') == "");
            CHECK(textsOf(slide.figure).filter("…").join(' ') == "");
            for (const CellGrid& grid : slide.figure.grids) {
                CHECK(grid.rows.count == tokens.size());
                CHECK((!isQueryByKey(grid.origin.site.stage) || grid.columns.count == tokens.size()));
            }
            CHECK(missingFrom(slide.figure, tokens) == "");
            for (const CellGrid& a : slide.figure.grids)
                for (const CellGrid& b : slide.figure.grids)
                    CHECK((&a == &b || !grown(a.area, 24).intersects(b.area)));
        }
    }
}

TEST_CASE("A pin outlines its cell, and changes no cell's colour", "[explore]") {
    const auto colours = [](const Scene& scene) {
        QList<QImage> images;
        const Slide slide = buildSlide(scene, {.inspector = false});
        for (const Mark& mark : slide.figure.marks) {
            if (const auto* cells = std::get_if<CellsMark>(&mark.shape))
                images << cells->colours;
            if (const auto* box = std::get_if<BoxMark>(&mark.shape); box && mark.key.contains("/pin"))
                CHECK_FALSE(box->ink.fill.isValid());
        }
        return images;
    };
    Scene scene = viewAt(GENERATE("stages", "heatmap", "compare", "mean", "rollout"), {{"kind", "encoder"}});
    const QList<QImage> unpinned = colours(scene);
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Weights, scene.step.endsWith("rollout") ? 1 : 0}, 2, 1}};
    CHECK(colours(scene) == unpinned);
}
