#include "tests/ui/support/program.h"
#include "ui/library/imports.h"
#include "ui/library/models.h"
#include "ui/library/pocket_sentences.h"
#include "ui/library/scene_files.h"
#include "ui/words/resources.h"

#include <QDir>
#include <QJsonArray>

namespace attnlab::test {
namespace {

using Catch::Contains;

/// A copy of a bundled pack as the user's own, "en-xx", for the programs that are started while it lives.
struct OwnPack {
    OwnPack() {
        QDir().mkpath(folder);
        constexpr auto whole = std::filesystem::copy_options::recursive;
        std::filesystem::copy("resources/languages/en-fr", toPath(folder), whole);
        for (const QString kind : {"-attention", "-transformer", "-pocket"})
            std::filesystem::copy(toPath("resources/models/en-fr" + kind), toPath(folder + "/en-xx" + kind));
        qputenv("XDG_DATA_HOME", home.path().toLocal8Bit());
    }
    ~OwnPack() { qputenv("XDG_DATA_HOME", before); }

    void set(const QString& name, const QJsonValue& value) const {
        QJsonObject json = readJsonFile(folder + "/pack.json");
        json.insert(name, value);
        home.write("attnlab/languages/en-xx/pack.json", QJsonDocument(json).toJson());
    }

    Scratch home;
    QString folder = home.filePath("attnlab/languages/en-xx");
    QByteArray before = qgetenv("XDG_DATA_HOME");
};

} // namespace

TEST_CASE("A new pair is a folder, and no code", "[packs][cli]") {
    const OwnPack pack;
    pack.set("title", QJsonObject{{"en", "English → Xish"}, {"zh", "英语 → 某语"}});
    pack.set("examples", QJsonArray{"He is very busy.", "I am a student."});
    const QString listed = runAttnlab({"models"}).out;
    CHECK(listed.contains("en-xx-attention\tGRU with attention · English → Xish\n"));
    CHECK_FALSE(listed.contains("en-xx-seq2seq"));
    CHECK(runAttnlab({"--lang", "zh", "models"}).out.contains("英语 → 某语"));

    const Outcome translated =
        runAttnlab({"translate", "--model", "en-xx-transformer", "--text", "I am here."});
    CHECK(translated.out.toStdString() ==
          openModel("en-fr-transformer")->run({.text = "I am here."})->output() + '\n');
    CHECK(translated.err == "");

    const QString scene = pack.home.write("scene.json", R"({"step": "attention/softmax", "pair": "en-xx"})");
    const Outcome drawn = runAttnlab({"export", "--scene", scene, "-o", pack.home.filePath("step.pdf")});
    REQUIRE(drawn.err == "");
    const QString text = runProgram("pdftotext", {pack.home.filePath("step.pdf"), "-"}).out;
    CHECK(text.contains("en-xx-attention"));
    CHECK(text.contains("busy"));
}

TEST_CASE("Lessons take their examples from the pack, and name one that won't do", "[packs][cli]") {
    const OwnPack pack;
    pack.set("lessonExamples", QJsonObject{{"embeddings/question", "tea milk door"},
                                           {"embeddings/recap", "red qwxz blue"},
                                           {"seq2seq/problem", QJsonArray{"too", "short"}}});
    const QString figure = pack.home.filePath("step.pdf");
    const auto exported = [&](const QString& step) {
        const QJsonObject scene{{"step", step}, {"pair", "en-xx"}};
        return runAttnlab({"export", "--scene", pack.home.write("scene.json", QJsonDocument(scene).toJson()),
                           "-o", figure});
    };
    REQUIRE(exported("embeddings/question").err == "");
    CHECK(runProgram("pdftotext", {figure, "-"}).out.contains("milk"));
    for (const QString step : {"embeddings/recap", "seq2seq/problem", "attention/order"})
        CHECK(exported(step).err.contains("the lesson example “" + step + "”"));
}

TEST_CASE("A damaged pack is named, and the others work", "[packs][cli]") {
    const OwnPack pack;
    const auto [name, value] = GENERATE(table<QString, QJsonValue>({{"script", "Klingon"},
                                                                    {"title", "Only one"},
                                                                    {"examples", QJsonArray{"One."}},
                                                                    {"source", QJsonValue::Undefined},
                                                                    {"exampels", QJsonArray()}}));
    pack.set(name, value);
    const Outcome listed = runAttnlab({"models"});
    CHECK(listed.err.contains(pack.folder + "/pack.json"));
    CHECK(listed.err.contains("“" + name + "”"));
    CHECK((listed.out.contains("en-fr-transformer") && !listed.out.contains("en-xx")));
}

TEST_CASE("A pack gives lessons their sentences, and tells which were trained on", "[packs]") {
    CHECK(languagePack("en-fr").example("positions/input") == "The cat sees the dog.");
    CHECK(languagePack("zh-en").example("one that it lacks") == "我喜欢吃洋葱。");
    for (const LanguagePack& pack : languagePacks()) {
        QFile extra("training/extra/" + pack.pair + ".tsv");
        REQUIRE(extra.open(QIODevice::ReadOnly));
        LanguagePack asTrained;
        for (const QString& line : QString(extra.readAll()).split('\n'))
            asTrained.trainedOn += line.split('\t');
        for (const QString& example : pack.examples) {
            CAPTURE(example);
            CHECK(pack.wasTrainedOn(example) == asTrained.wasTrainedOn(example));
        }
    }
    CHECK(trainingDataNote("en-fr-transformer", "she has a red car") != "");
    CHECK(trainingDataNote("en-fr-pocket", "she has a red car") == "");
}

TEST_CASE("A sentence's script tells its pair", "[packs]") {
    const auto pairOf = [](const QString& text) {
        return packSuitedTo(text) ? packSuitedTo(text)->pair : "";
    };
    CHECK(pairOf("我喜欢 Python。") == "zh-en");
    CHECK(pairOf("Déjà vu。") == "en-fr");
    CHECK(pairOf("The character 猫 means cat.") == "");
    CHECK(pairOf("Привет, 123") == "");
}

TEST_CASE("Choosing a pocket model puts up a sentence that it can read", "[packs]") {
    for (const QString& pair : languagePairs()) {
        const QString pocket = BundledModel::pocketOf(pair).name();
        CHECK(runAttnlab({"models"}).out.contains(pocket + "\tPocket Transformer"));
        Scene scene = sceneAt("explore/heatmap", "My own words, which are far too many for it.", "en-fr");
        chooseModel(scene, pocket);
        CHECK(scene.pair == pair);
        CHECK(scene.text == pocketSentences(pair).examples.first());
        for (const QString& example : examplesFor(scene)) {
            scene.setText(example);
            CHECK(buildSlide(scene).noticeText() == "");
        }
        chooseModel(scene, BundledModel{pair}.name());
        CHECK(scene.text == exampleSentences(pair).first());
    }
    Scene readable = sceneAt("explore/heatmap", "He sees a cat", "en-fr");
    chooseModel(readable, "en-fr-pocket");
    CHECK(readable.text == "He sees a cat");
    CHECK(runAttnlab({"translate", "--model", "zh-en-pocket", "--text", "她在家吃鱼"}).out.toLower() ==
          "she eats fish at home\n");
}

TEST_CASE("A scene has one source, and its sentence outlives a visit to an import", "[scene]") {
    Scene scene = sceneAt("explore/heatmap", "My own words");
    const Scene before = scene;
    importAttention("tests/fixtures/arrays/labelled.npz")(scene);
    QJsonObject json = toJson(scene);
    chooseModel(scene, scene.model);
    CHECK(scene == before);
    json["step"] = "sandbox/attention";
    json["matrices"] = QJsonObject();
    CHECK_THROWS_WITH(sceneFromJson(json), Contains("matrices"));
}

} // namespace attnlab::test
