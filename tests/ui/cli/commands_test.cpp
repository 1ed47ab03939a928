#include "tests/ui/support/program.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace attnlab;
using namespace attnlab::test;

namespace {

QJsonObject jsonFrom(const QStringList& arguments) {
    const Outcome outcome = runAttnlab(arguments);
    REQUIRE(outcome.status == 0);
    return QJsonDocument::fromJson(outcome.out.toUtf8()).object();
}

void checkRefused(const QStringList& arguments, const QString& cause, int status = 1) {
    const Outcome outcome = runAttnlab(arguments);
    INFO(arguments.join(' ').left(200) << " → " << outcome.err);
    CHECK(outcome.status == status);
    CHECK(outcome.err.contains(cause));
    CHECK(outcome.out.isEmpty());
}

} // namespace

TEST_CASE("models and steps list names that the other commands take", "[cli]") {
    CHECK(runAttnlab({"models"}).out.startsWith("zh-en-seq2seq\t"));
    const QStringList lines = runAttnlab({"steps"}).out.split('\n', Qt::SkipEmptyParts);
    CHECK(lines.size() == courseStepIds().size());
    CHECK(lines.contains("attention/context\tContext vector: a weighted sum of the encoder’s states"));
}

TEST_CASE("translate writes a line for each line", "[cli]") {
    const Scratch folder;
    const QByteArray lines =
        "\xEF\xBB\xBF我喜欢吃洋葱。\r\n\r\n" + QByteArray("好").repeated(200) + "\r\n我喜歡吃洋蔥";
    const Outcome outcome =
        runAttnlab({"translate", "--model", "zh-en-transformer", "--input", folder.write("in.txt", lines)});
    CHECK(outcome.out == "i like to eat onions.\n\n\ni like to eat onions.\n");
    CHECK(outcome.status == 1);
    CHECK(outcome.err.contains("Line 3"));
}

TEST_CASE("A heatmap's CSV holds the weights that trace prints", "[cli]") {
    const QStringList run{"--model", "zh-en-transformer", "--text", "我爱你"};
    QJsonValue head;
    for (const QJsonValue entry : jsonFrom(QStringList("trace") + run)["attention"].toArray())
        if (entry["kind"] == "decoder" && entry["layer"] == 1 && entry["head"] == 2)
            head = entry;
    CHECK(head[u"scores"][0][1].isNull());
    const Scratch folder;
    REQUIRE(runAttnlab(QStringList{"export", "--view", "heatmap", "--kind", "decoder", "--layer", "1",
                                   "--head", "2", "-o", folder.filePath("w.csv")} +
                       run)
                .status == 0);
    const QStringList row = QString(folder.read("w.csv")).split('\n')[3].split(',');
    CHECK(row[0] == head[u"queries"][2].toString());
    CHECK(row[2].toDouble() == Approx(head[u"weights"][2][1].toDouble()).epsilon(1e-6));
}

TEST_CASE("attend and positions print published numbers", "[cli]") {
    // Jay Alammar, The Illustrated Transformer: scaled scores of 14 and 12 give 0.88 and 0.12.
    const Scratch folder;
    const QString file = folder.write("a.json", R"({"Q": [[1]], "K": [[14], [12]], "V": [[1], [0]]})");
    const QJsonObject result = jsonFrom({"attend", file});
    CHECK(result["output"][0][0].toDouble() == Approx(0.88).margin(0.005));
    // Machine Learning Mastery's introduction to positional encoding, with n = 100 and d = 4.
    const QStringList rows =
        runAttnlab({"positions", "--length", "4", "--dim", "4", "--base", "100"}).out.split('\n');
    CHECK(rows[3].split(',')[2].toDouble() == Approx(0.29552021).margin(5e-9).epsilon(0));
}

TEST_CASE("export shows an array from elsewhere", "[cli]") {
    const Scratch folder;
    const QStringList view{"export",
                           "--view",
                           "heatmap",
                           "--from",
                           folder.write("a.csv", "0,25;0,75\n1;0\n"),
                           "-o",
                           folder.filePath("out.csv"),
                           "--tokens"};
    REQUIRE(runAttnlab(view + QStringList(folder.write("t.txt", "猫\ndog\n"))).status == 0);
    CHECK(folder.read("out.csv").contains("猫,0.25,0.75"));
    checkRefused(view + QStringList(folder.write("t.txt", "a\nb\nc\n")), "3");
}

TEST_CASE("Bad input gets a message that names the cause, and damages nothing", "[cli]") {
    const Scratch folder;
    const QString kept = folder.write("kept.png", "old");
    const QStringList view{"export", "--view", "stages", "--model", "zh-en-transformer", "-o", kept};
    checkRefused(view + QStringList{"--text", " "}, "empty");
    checkRefused(view + QStringList{"--text", QString("好").repeated(200)}, "64");
    checkRefused(view + QStringList{"--head", "9"}, "head 9");
    checkRefused(view + QStringList{"--layer", "-1"}, "layer -1");
    checkRefused({"export", "--step", "attention/nothing", "-o", kept}, "attention/nothing");
    checkRefused({"export", "--view", "heatmap", "--model", "zh-en-seq2seq", "-o", kept}, "no attention");
    CHECK(folder.read("kept.png") == "old");
    checkRefused({"export", "--step", "attention/scores", "-o", folder.filePath("absent/a.png")}, "absent");
    checkRefused({"export", "--step", "attention/scores", "-o", folder.filePath("a.bmp")}, ".svg");
    checkRefused({"translate", "--model", "zh-en-nothing", "--text", "好"}, "zh-en-nothing");
    checkRefused(
        {"attend", folder.write("ragged.json", R"({"Q": [[1, 2], [3]], "K": [[1, 2]], "V": [[1]]})")}, "Q");
    checkRefused({"translate", "--text", "好"}, "--model", 2);
    checkRefused({}, "display");

    for (const QFileInfo& file : QDir("resources/models/zh-en-attention").entryInfoList(QDir::Files))
        QFile::copy(file.filePath(), folder.filePath(file.fileName()));
    folder.write("model.safetensors", folder.read("model.safetensors").left(100'000));
    checkRefused({"translate", "--model", folder.path(), "--text", "好"}, "model.safetensors");
}
