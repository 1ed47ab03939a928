#include "tests/ui/questions/question_support.h"
#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/explore/patching/answers.h"
#include "ui/explore/patching/controls.h"
#include "ui/inspector/sheet.h"
#include "ui/library/models.h"

namespace attnlab::test {
namespace {

void checkMap(const Matrix& map, const QJsonValue& recorded) {
    REQUIRE(map.size() == recorded.toArray().size());
    for (int i = 0; i < map.size(); ++i)
        CHECK(map.data()[i] == Approx(recorded[i].toDouble()).margin(1e-3));
}

Scene lettersPatched(const QString& answer, const QString& against, const QString& other = "a bad car.") {
    return questionAt("patching", "families/gpt2", "a red car.",
                      {{"otherText", other}, {"answer", answer}, {"against", against}});
}

} // namespace

TEST_CASE("The patching view's maps are those of transformers", "[patching]") {
    const auto [model, kind, answer, against] =
        GENERATE(table<const char*, const char*, const char*, const char*>(
            {{"families/gpt2", "decoder", "a", "b"},
             {"families/bert", "encoder", "a", "b"},
             {"families/t5", "encoder", "a", "b"},
             {"classifiers/distilbert", "encoder", "CAT", "dog"}}));
    INFO(model);
    const QJsonValue facts = recordedHeads(model);
    Scene scene = questionAt(
        "patching", model, facts["texts"][0].toString(),
        {{"otherText", facts["texts"][1]}, {"answer", answer}, {"against", against}, {"kind", kind}});
    if (!facts["before"].toArray().isEmpty())
        scene.controls["sentence.target"] = "che";
    checkMap(buildSlide(scene).numbers->values, facts["heads"][kind]);
    checkFitsEverywhere(scene);
    explore::controls::patchedPart.set("residual")(scene);
    checkMap(buildSlide(scene).numbers->values, facts["stream"][kind]);
    checkFitsEverywhere(edited(scene, explore::controls::inspectedPatch.set({1, 3})));
}

TEST_CASE("The command line writes the patching map as layers × heads", "[patching][cli]") {
    const Scratch folder;
    const QStringList line{"export", "--view",     "patching", "--model",    "tests/fixtures/families/llama",
                           "--text", "a red car.", "--other",  "a bad car.", "--answer",
                           "a",      "--against",  "b",        "-o",         folder.filePath("a.csv")};
    REQUIRE(runAttnlab(line).status == 0);
    const QList<QByteArray> rows = folder.read("a.csv").trimmed().split('\n');
    REQUIRE(rows.size() == 3);
    CHECK(rows[2].split(',').at(3).toDouble() ==
          Approx(recordedHeads("families/llama")["heads"]["decoder"][6].toDouble()).margin(1e-3));
    CHECK(runAttnlab(line + QStringList{"--by", "self"}).err.contains("--by has no effect"));
}

TEST_CASE("An answer gets the space that its place calls for", "[patching]") {
    const ModelPtr model = openModel("tiny-gpt");
    const auto spelling = [&](const QString& context, const QString& typed) {
        return labelsOf(explore::answerTokens(model->targetTokenizer(), context, typed))
            .join('|')
            .toStdString();
    };
    for (const char* typed : {"to", " to", "·to"})
        CHECK(spelling("I want", typed) == "·to");
    CHECK(spelling("Yes,", "he") == "·he");
    CHECK(spelling("I say (", "he") == "he");
    CHECK(spelling("I want", ".") == ".");
    CHECK(spelling("She is walk", "##ing").ends_with("ing"));
    CHECK(!spelling("She is walk", "##ing").starts_with("·"));
    CHECK(spelling("我想", "吃") == "吃");

    const ModelPtr letters = openModel("tests/fixtures/families/gpt2");
    const int space = letters->targetTokenizer().encode(" ").at(0).id;
    CHECK(explore::answerTokens(letters->targetTokenizer(), "a", "b").size() == 1);
    CHECK(explore::answerTokens(letters->targetTokenizer(), "a", "b", space).front().id == space);
}

TEST_CASE("Answers of several tokens are compared where they part", "[patching]") {
    const Slide slide = buildSlide(lettersPatched("cat", "cod"));
    CHECK(slide.noticeText().contains("several tokens"));
    Scene spelt = lettersPatched("##a", "##o", "a bad car.c");
    spelt.text = "a red car.c";
    CHECK(slide.numbers->values.isApprox(buildSlide(spelt).numbers->values));
}

TEST_CASE("A translator is patched where its translations part", "[patching]") {
    const Slide slide = buildSlide(questionAt("patching", "en-fr-transformer", "She has a red car.",
                                              {{"otherText", "She has a blue car."}}));
    CHECK(says(slide.figure, "logit(“rouge”) − logit(“bleu”)"));
    Scene typed = slide.scene;
    typed.controls["answer"] = "rouge";
    typed.controls["against"] = "bleu";
    CHECK(buildSlide(typed).numbers->values == slide.numbers->values);
}

TEST_CASE("A question that patching can't answer is refused with the cause, and keeps its fields",
          "[patching]") {
    const std::pair<Scene, const char*> refusals[] = {
        {lettersPatched("a", "b", "a blue car."), "10 tokens and text B has 11"},
        {lettersPatched("a", "b", "a red car."), "same tokens"},
        {lettersPatched("a", "a"), "answers are the same"},
        {lettersPatched("a", "ab"), "start of the other"},
        {lettersPatched("a", "Z"), "no token for the answer “Z”"},
        {questionAt("patching", "families/bert", "a red car."), "Put <mask>"},
        {questionAt("patching", "families/bert", "a <mask>b", {{"otherText", "a b<mask>"}}), "same place"},
        {questionAt("patching", "families/bert", "a <mask>", {{"otherText", "b <mask>"}, {"answer", "red"}}),
         "a blank holds one"},
        {questionAt("patching", "families/t5-encoder", "a red car."), "neither tokens nor labels"},
        {questionAt("patching", "classifiers/distilbert", "a red car.", {{"answer", "cow"}}),
         "cat, dog, bird"}};
    for (const auto& [scene, cause] : refusals) {
        CHECK_THROWS_WITH(buildSlide(scene), Catch::Contains(cause));
        CHECK(controlNamed(onScreen(scene), "otherText").label == "Text B");
    }
}

TEST_CASE("The patching view opens on an example, explains a cell and opens its head", "[patching][window]") {
    const QString model = GENERATE("tiny-gpt", "tiny-bert");
    Scene start = sceneAt("explore/stages");
    start.model = model;
    const Window window(start);
    window.click("explore/patching");
    REQUIRE(window.slide().numbers);
    CHECK(window.scene().text.startsWith("She "));
    // The map is drawn after the list.
    const std::vector<Hotspot>& spots = window.slide().figure.hotspots;
    const auto cell = std::find_if(spots.rbegin(), spots.rend(), [](const Hotspot& spot) {
        return spot.tip.startsWith("layer 3, head 3");
    });
    REQUIRE(cell != spots.rend());
    window.clickAt(cell->area.center());
    CHECK(window.slide()
              .figure.inspected.section('\n', 0, 0)
              .endsWith(formatOperand(window.slide().numbers->values(3, 3))));
    window.clickAt(hotspotTipped(window.slide().figure, "Open the head").area.center());
    CHECK(window.slide().title.endsWith("layer 3, head 3"));
}

} // namespace attnlab::test
