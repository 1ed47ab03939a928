#include "core/formats/arrays/npy.h"
#include "core/io/base64.h"
#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/library/imports.h"
#include "ui/library/save_file.h"
#include "ui/library/scene_files.h"
#include "ui/window/figure/figure_edits.h"
#include "ui/words/resources.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace attnlab::test {
namespace {

/// Rows that sum to 1, and that differ from head to head.
NamedArray distinctHeads(const std::string& name, const ArrayShape& shape) {
    NamedArray array{name, shape, std::vector<float>(valueCount(shape))};
    const std::size_t keys = shape.back();
    for (std::size_t row = 0; row < array.values.size() / keys; ++row) {
        const std::size_t head = row / keys;
        const float share = 1 / static_cast<float>(head + 3);
        array.values[row * keys] = share;
        array.values[row * keys + keys - 1] = 1 - share;
    }
    return array;
}

Scene sceneOfArrays(const std::vector<NamedArray>& arrays) {
    const Scratch folder;
    saveFile(folder.filePath("b.npz"), toNpz(arrays));
    return edited(viewAt("heatmap"), importAttention(folder.filePath("b.npz")));
}

Scene savedAndRead(const Scene& scene) {
    return sceneFromJson(QJsonDocument::fromJson(QJsonDocument(toJson(scene)).toJson()).object());
}

FileArrays arraysSavedWith(const Scene& scene) {
    const auto data = QJsonDocument::fromJson(importJson(scene)["data"].toString().toUtf8());
    return npzArrays(heldBytes(fromBase64(data["npz"].toString().toStdString())));
}

QString drawnNotices(const Scene& scene) {
    QStringList texts;
    for (const Notice& notice : buildSlide(scene, {}).notices)
        if (notice.drawn)
            texts << notice.text;
    return texts.join(' ');
}

std::vector<NamedArray> batchWithSecrets() {
    return {distinctHeads("attention", {2, 2, 3, 2, 2}),
            {.name = "tokens", .shape = {2, 2}, .texts = {"PRIVATE", "patient", "hello", "class"}},
            distinctHeads("PRIVATE_embeddings", {3, 2, 2}),
            textArray("output", {"PRIVATE"})};
}

} // namespace

TEST_CASE("A saved import holds one batch item of one array, and nothing else", "[imports]") {
    Scene scene = sceneOfArrays(batchWithSecrets());
    controlNamed(onScreen(scene), "batch").set(1)(scene);
    CHECK(scene.controls.isEmpty());
    CHECK_FALSE(QJsonDocument(toJson(scene)).toJson().contains("PRIVATE"));
    CHECK(importJson(scene)["name"] == "b.npz");
    const FileArrays saved = arraysSavedWith(scene);
    REQUIRE(saved.arrays.size() == 1);
    CHECK(saved.arrays[0].shape == ArrayShape{6, 2, 2});

    Scene read = savedAndRead(scene);
    CHECK(importJson(read) == importJson(scene));
    CHECK(savedAndRead(read) == read);
    read.controls = {{"layer", 1}, {"head", 2}};
    const Table table = *onScreen(read).numbers;
    CHECK(table.columnLabels == QStringList{"hello", "class"});
    CHECK(table.values(0, 0) == 1.0F / (11 + 3));
}

TEST_CASE("Of a large import, each view saves the heads that it draws", "[imports]") {
    const Scene large = sceneOfArrays({distinctHeads("attention", {20, 1, 13, 128, 128})});
    const auto [view, controls, heads] = GENERATE(
        table<const char*, const char*, std::size_t>({{"heatmap", R"({"layer": 9, "head": 4})", 1},
                                                      {"links", "{}", 1},
                                                      {"compare", R"({"layer": 2, "head": 12})", 2},
                                                      {"compare", R"({"otherLayer": 7, "otherHead": 3})", 2},
                                                      {"mean", R"({"layer": 3})", 13},
                                                      {"mean", R"({"meanHeads": [[1, 2], [19, 0]]})", 2},
                                                      {"rollout", R"({"layer": 1})", 26},
                                                      {"heads", "{}", 260}}));
    CAPTURE(view, controls);
    Scene scene = large;
    scene.step = QString("explore/") + view;
    scene.controls = QJsonDocument::fromJson(controls).object();
    CHECK(arraysSavedWith(scene).arrays[0].shape[0] == heads);
    Scene read = savedAndRead(scene);
    const Slide before = buildSlide(scene, {});
    const Slide after = buildSlide(read, {});
    CHECK(after.numbers->values == before.numbers->values);
    CHECK(textsOf(after.figure) == textsOf(before.figure));

    read.step = "explore/heatmap";
    read.controls = {{"layer", 18}, {"head", 5}};
    CHECK(onScreen(read).noticeText().contains("Layer 18, head 5 was not saved") == (heads < 260));
    CHECK(importJson(read) == importJson(scene));
}

TEST_CASE("A view of too many numbers can't be saved, and says why", "[imports]") {
    const Scratch folder;
    const std::filesystem::path path = toPath(folder.filePath("a.npy"));
    saveFile(folder.filePath("a.npy"), toNpy(NamedArray{.shape = {33, 1024, 1024}}));
    resize_file(path, file_size(path) + (33 << 22));
    Scene scene = edited(viewAt("heatmap"), importAttention(folder.filePath("a.npy")));
    CHECK_NOTHROW(importJson(scene));
    scene.step = "explore/heads";
    CHECK_THROWS_WITH(importJson(scene), Catch::Contains("132 MiB of a.npy"));
}

TEST_CASE("An import of format 1 shows the same numbers, and keeps its other parts", "[imports]") {
    const auto released = [](const std::vector<NamedArray>& arrays, QJsonObject controls) {
        controls["imported"] = QJsonObject{
            {"name", "b.npz"}, {"arrays", asText(R"({"npz":")" + toBase64(toNpz(arrays)) + "\"}")}};
        return sceneFromJson({{"version", 1}, {"step", "explore/heatmap"}, {"controls", controls}});
    };
    Scene scene = released(batchWithSecrets(), {{"batch", 7}, {"importedTokens", QJsonArray{"x", "y"}}});
    CHECK(scene.controls.isEmpty());
    CHECK(onScreen(scene).numbers->values(0, 0) == 1.0F / (3 + 3));
    CHECK(onScreen(scene).numbers->rowLabels == QStringList{"x", "y"});
    scene = sceneFromJson(toJson(scene));
    controlNamed(onScreen(scene), "array").set(1)(scene);
    CHECK(onScreen(scene).traces[0]->heads(Kind::Encoder) == 3);
    CHECK(onScreen(scene).traces[0]->layers(Kind::Encoder) == 1);

    const std::vector<NamedArray> steps{{"arr_0", {2, 2}, {1, 0, 0.5, 0.5}},
                                        {"arr_1", {1, 3}, {0, 0.25, 0.75}}};
    CHECK(onScreen(released(steps, {{"array", 1}})).numbers->values == Matrix{{0, 0.25, 0.75}});
    const Slide causal = buildSlide(released(steps, {{"kind", "encoder"}}), {});
    CHECK(causal.numbers->values == Matrix{{1, 0}, {0.5, 0.5}});
    CHECK(causal.numbers->masked.count() == 1);
}

TEST_CASE("What changes an import's meaning is drawn, before and after saving", "[imports]") {
    const auto drawn = [](const std::vector<NamedArray>& arrays, const QJsonObject& controls = {}) {
        Scene scene = sceneOfArrays(arrays);
        scene.controls = controls;
        CHECK(drawnNotices(savedAndRead(scene)) == drawnNotices(scene));
        return drawnNotices(scene);
    };
    CHECK(drawn({distinctHeads("a", {3, 3})}) == "");
    CHECK(drawn({distinctHeads("a", {2, 3, 3})}).contains("assumed to be head × query × key"));
    CHECK(drawn({distinctHeads("layer_5", {3, 3}), distinctHeads("layer_9", {3, 3})}, {{"layer", 1}}) ==
          "Layer 1 here is “layer_9”.");
    const NamedArray oneOddHead{"a", {1, 1, 2, 1, 2}, {0.5, 0.5, NAN, 1}};
    CHECK(drawn({oneOddHead}) == "");
    CHECK(drawn({oneOddHead}, {{"head", 1}}).contains("NaN"));
    CHECK(drawn({{"a", {2, 2}, {1, 2, 3, 4}}}).contains("2 of 2 rows"));
    CHECK(
        drawn({{"a", {2, 2}, {1, -1e9, 3, 4}}}, {{"stage", "scores"}}).contains("−1e9 are taken for a mask"));

    Scene warned = viewAt("heatmap");
    const ImportedAttention table(FileArrays{.arrays = {distinctHeads("a", {2, 2})},
                                             .warnings = {Message("Missing numbers (NaN): %1.", 7)}});
    showImport(warned, {.name = "t.csv", .file = std::make_shared<const ImportedAttention>(table)});
    const InLanguage chinese(Language::Chinese);
    CHECK(drawnNotices(savedAndRead(warned)) == "有 7 个缺失值（NaN）。");
}

TEST_CASE("A head that was offered under an import's former axes is not chosen", "[imports][window]") {
    Window ui(sceneOfArrays({distinctHeads("a", {2, 3, 3})}));
    const Control axes = controlNamed(ui.slide(), "axes");
    const Scene shown = ui.scene();
    ui.workspace.apply(axes.set(axes.choices.indexOf("batch × query × key")));
    applyOffered(ui.workspace, shown, [](Scene& scene) { scene.controls["head"] = 1; });
    ui.settle();
    CHECK_FALSE(ui.message().contains("no head"));
    CHECK(ui.slide().numbers.has_value());
}

TEST_CASE("The window can overrule an import's axes", "[imports]") {
    Scene scene = sceneOfArrays({distinctHeads("a", {2, 3, 3})});
    scene.controls["head"] = 1;
    const Control axes = controlNamed(onScreen(scene), "axes");
    axes.set(axes.choices.indexOf("batch × query × key"))(scene);
    controlNamed(onScreen(scene), "batch").set(1)(scene);
    CHECK(onScreen(scene).numbers->values(0, 0) == 0.25F);
    CHECK(drawnNotices(scene) == "");

    Scene turned = sceneOfArrays({{"a", {2, 2}, {0.25, 0.5, 0.75, 0.5}}});
    onScreen(turned).notices[0].remedy(turned);
    CHECK(onScreen(turned).numbers->values == Matrix{{0.25, 0.75}, {0.5, 0.5}});

    const Slide misfit = onScreen(sceneOfArrays({distinctHeads("a", {3, 3, 2}), textArray("tokens", {"a"})}));
    CHECK(says(misfit.figure, "There are 1 tokens"));
    CHECK(controlNamed(misfit, "axes").choices.size() == 18);
}

} // namespace attnlab::test
