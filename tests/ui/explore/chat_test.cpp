#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"
#include "ui/library/runs.h"
#include "ui/window/models/model_chooser.h"

#include <QJsonDocument>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace attnlab;
using Catch::Contains;

namespace {

const QString chatModel = "tests/fixtures/chat/model";

Scene chatScene(const QString& text, const QJsonObject& controls) {
    Scene scene = test::sceneAt("explore/heatmap", text, "en-fr");
    scene.model = chatModel;
    scene.controls = controls;
    return scene;
}

std::string wordsOn(const Slide& slide) {
    return test::textsOf(slide.figure).join(' ').toStdString();
}

int tokensWrittenFor(const Slide& slide) {
    const Trace& trace = *slide.traces.at(0);
    return static_cast<int>(trace.written().size()) - trace.promptLength() + 1;
}

} // namespace

TEST_CASE("The window opens a chat model in its template, and says when that is off", "[chat]") {
    test::Window window(test::sceneAt("explore/heatmap", "Why?", "en-fr"));
    openPretrainedModel(window.workspace, &window.window, chatModel);
    REQUIRE(QTest::qWaitFor([&] { return window.scene().model == chatModel; }, 120000));
    window.settle();
    const std::vector<Token> plain = openModel(chatModel)->sourceTokenizer().encode("Why?");
    CHECK(window.slide().traces.at(0)->queries(Kind::Decoder).front().text == "<|im_start|>");
    CHECK(window.slide().numbers->columns() == std::ssize(plain));

    const Matrix all = window.slide().traces.at(0)->matrix({Kind::Decoder, Stage::Weights});
    const QList<int> kept = window.slide().numbers->origin->rows;
    const double hidden = 1 - all(kept, kept).sum() / static_cast<double>(kept.size());
    CHECK_THAT(wordsOn(window.slide()), Contains("hold " + std::to_string(qRound(100 * hidden)) + "%"));

    window.workspace.reset();
    window.settle();
    CHECK_THAT(wordsOn(window.slide()), Contains("chat template on"));
    window.click("chat");
    CHECK(window.slide().traces.at(0)->queries(Kind::Decoder) == plain);
    CHECK_THAT(wordsOn(window.slide()), Contains("without its chat template"));
}

TEST_CASE("A scene that doesn't name the template keeps its numbers", "[chat]") {
    const test::Window window(chatScene("Why?", {}));
    window.settle();
    CHECK(window.slide().numbers->values ==
          openModel(chatModel)->run({.text = "Why?"})->matrix({Kind::Decoder, Stage::Weights}));
}

TEST_CASE("The window shows each token as it is written, and Stop keeps them", "[chat]") {
    test::Window window(chatScene("Tell me more.", {{"chat", true}}));
    window.settle();
    const ModelPtr model = openModel(chatModel);
    const auto answerOf = [&](int length) {
        return model->run({.text = "Tell me more.", .chat = true, .generate = length});
    };
    QList<int> counts;
    std::string shown;
    QObject::connect(&window.workspace, &Workspace::wrote, &window.window, [&](const Writing& writing) {
        counts << writing.tokens;
        if (counts.size() == 6) {
            shown = window.find<QPlainTextEdit>("written")->toPlainText().toStdString();
            window.find<QPushButton>("stopWriting")->click();
        }
    });
    window.click("Write the answer");
    CHECK(counts == QList<int>{1, 2, 3, 4, 5, 6});
    CHECK(window.slide().traces.at(0)->written() == answerOf(6)->written());
    CHECK_FALSE(shown.empty());
    CHECK_THAT(window.slide().traces.at(0)->output(), Catch::StartsWith(shown));
    CHECK(window.find("writing")->isHidden());

    window.click("Write on");
    CHECK(tokensWrittenFor(window.slide()) > 40);
    CHECK(window.slide().traces.at(0)->written() == answerOf(200)->written());
    CHECK(counts.count(1) == 1);
    window.typeSentence("Why?");
    CHECK(window.slide().traces.at(0)->written().empty());
}

TEST_CASE("What a stopped run wrote is not written again", "[chat]") {
    const ModelPtr model = openModel(chatModel);
    std::vector<std::size_t> lengths;
    const WritingWatcher watch = [&](const std::vector<int>& ids) { lengths.push_back(ids.size()); };
    Request request{.text = "Count to nine.", .chat = true, .generate = 9};
    CHECK_THROWS_AS(rememberedRun(
                        model, request, [&] { return lengths.size() == 3; }, watch),
                    Cancelled);
    request.generate = 5;
    CHECK(rememberedRun(model, request, {}, watch)->written() == model->run(request)->written());
    CHECK(lengths == std::vector<std::size_t>{1, 2, 3, 4, 5});
}

TEST_CASE("The flag --chat puts the text of trace and export into the template", "[chat][cli]") {
    const test::Scratch scratch;
    const QString text = "Why is the sky blue?";
    QFile file("tests/fixtures/chat/expected.json");
    REQUIRE(file.open(QIODevice::ReadOnly));
    const QJsonArray ids =
        QJsonDocument::fromJson(file.readAll())["templates"]["chat/model"]["tags.jinja"][text]["ids"]
            .toArray();
    const QStringList run{"--model", chatModel, "--text", text};
    const test::Outcome traced = test::runAttnlab(QStringList{"trace", "--chat"} + run);
    CHECK(QJsonDocument::fromJson(traced.out.toUtf8())["ids"].toArray() == ids);
    CHECK_THAT(test::runAttnlab(QStringList{"trace"} + run).err.toStdString(),
               Contains("without its chat template"));

    const QStringList exported{"export", "--view", "heatmap", "-o", scratch.filePath("map.npy")};
    REQUIRE(test::runAttnlab(exported + run + QStringList{"--chat", "--generate", "45"}).status == 0);
    CHECK(scratch.read("map.npy").contains(QString("(%1, %1,").arg(ids.size() + 44).toUtf8()));
    CHECK(test::runAttnlab(exported + run + QStringList{"--generate", "45"}).status == 2);
    CHECK_THAT(test::runAttnlab(exported + QStringList{"--chat"}).err.toStdString(),
               Contains("has no chat template"));
}
