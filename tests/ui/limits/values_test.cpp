// Just past the limits in docs/formats.md on typed values, scenes, language packs and the hub's answers.

#include "core/training/files/training_text.h"
#include "tests/ui/support/program.h"
#include "ui/exercises/marking.h"
#include "ui/lessons/embeddings/word_vectors.h"
#include "ui/library/hub/replies.h"
#include "ui/library/hub/snapshot.h"
#include "ui/library/languages.h"
#include "ui/library/pack_files.h"
#include "ui/library/pocket_sentences.h"
#include "ui/library/scene_files.h"
#include "ui/sandbox/matrices.h"
#include "ui/scene/head_lists.h"
#include "ui/scene/token_lists.h"
#include "ui/train/plan.h"

#include <QFile>
#include <QJsonArray>
#include <QtEndian>
#include <qfloat16.h>

namespace attnlab::test {

using Catch::Contains;

namespace {

/// Each word has the vector (first, 0, 0, …).
lessons::embeddings::WordVectors vectorsOfShape(int words, int width, float first) {
    QList<qfloat16> numbers(qsizetype{words} * width, qfloat16(0.0F));
    for (qsizetype word = 0; word < words; ++word)
        numbers[word * width] = qfloat16(first);
    const QByteArray header =
        QString(R"({"vectors": {"dtype": "F16", "shape": [%1, %2], "data_offsets": [0, %3]},
        "neighbours": {"dtype": "U16", "shape": [0, 3], "data_offsets": [%3, %3]}})")
            .arg(words)
            .arg(width)
            .arg(2 * numbers.size())
            .toUtf8();
    QByteArray length(8, 0);
    qToLittleEndian<qint64>(header.size(), length.data());
    const Scratch folder;
    folder.write("v.words", QByteArray("a\n").repeated(words));
    folder.write("v.safetensors",
                 length + header +
                     QByteArray(reinterpret_cast<const char*>(numbers.data()), 2 * numbers.size()));
    return lessons::embeddings::WordVectors(LanguagePack{.vectors = folder.filePath("v")});
}

} // namespace

TEST_CASE("A typed number has at most 100 characters", "[limits]") {
    const QString half = "0.5" + QString(97, '0');
    CHECK(parseNumber(half) == 0.5);
    CHECK(exercises::readTyped(half, false) == 0.5);
    CHECK_THROWS_WITH(parseNumber(half + '0'), Contains("at most 100 characters"));
    CHECK(!exercises::readTyped(half + '0', false));
}

TEST_CASE("A power or a circled digit is not taken for a digit", "[limits]") {
    for (const char* typed : {"10²", "2₁", "①"})
        CHECK_THROWS_WITH(parseNumber(typed), Contains("is not a number"));
    CHECK_THROWS_WITH(headsFromText("1.1²", Kind::Encoder), Contains("is not a head"));
}

TEST_CASE("Lists of heads and tokens are bounded", "[limits]") {
    const QString heads = QString("1.2,").repeated(75'000);
    CHECK(headsFromText(heads, Kind::Encoder).size() == 75'000);
    CHECK_THROWS_WITH(headsFromText(heads + ' ', Kind::Encoder), Contains("at most 300000 characters"));
    CHECK(tokensFromText("3,0-4,1-2", 5, "--hide") == std::vector{3, 0, 1, 2, 4});
    CHECK_THROWS_WITH(tokensFromText("0-5", 5, "--hide"), Contains("the tokens are 0 to 4"));
}

TEST_CASE("A paste that would make any matrix too large changes none", "[limits]") {
    AttendInput input{
        .Q = PreciseMatrix::Ones(1, 1), .K = PreciseMatrix::Ones(8192, 1), .V = PreciseMatrix::Ones(8192, 1)};
    const AttendInput before = input;
    const sandbox::MatrixSlot& queries = sandbox::matrixSlots()[4];
    CHECK_THROWS_WITH(sandbox::paste(input, queries, 0, 0, PreciseMatrix::Ones(8193, 1)),
                      Contains("Q is 8193 × 1"));
    CHECK_THROWS_WITH(sandbox::paste(input, queries, 0, 0, PreciseMatrix::Ones(1, 2049)),
                      Contains("K is 8192 × 2049"));
    CHECK((input == before));
}

TEST_CASE("A scene has at most 20000 controls and what-ifs", "[limits]") {
    QJsonArray heads;
    for (int head = 0; head < 20'000; ++head)
        heads << QJsonObject{{"kind", "encoder"}, {"layer", 0}, {"head", head}};
    QJsonObject json{{"version", sceneVersion},
                     {"step", "explore/heatmap"},
                     {"whatIf", QJsonObject{{"mutedHeads", heads}}}};
    CHECK(toJson(sceneFromJson(json))["whatIf"].toObject()["mutedHeads"].toArray().size() == 20'000);
    json["controls"] = QJsonObject{{"layer", 0}};
    CHECK_THROWS_WITH(sceneFromJson(json), Contains("at most 20000 controls and what-ifs"));
    CHECK_THROWS_WITH(
        sceneFromJson({{"step", "explore/heatmap"}, {"controls", QJsonObject{{QString(201, 'a'), 0}}}}),
        Contains("at most 200 characters"));
}

TEST_CASE("A text to train on is limited in bytes", "[limits]") {
    const Scratch folder;
    const QString path = folder.write("a.txt", "");
    QFile::resize(path, maxTrainingFileBytes + 1);
    CHECK(runAttnlab({"train", "--corpus", path, "-o", folder.filePath("model")})
              .err.contains("larger than 64 MiB"));
    CHECK_THROWS_WITH(train::chooseText({.lines = std::string((4 << 20) + 1, 'a')}, "a.txt"),
                      Contains("4 MiB"));
}

TEST_CASE("A language pack's files are limited", "[limits]") {
    const Scratch folder;
    folder.write("pack.json", "{}" + QByteArray(maxPackFileBytes - 1, ' '));
    CHECK_THROWS_WITH(readLanguagePack(folder.path()), Contains("larger than 4 MiB"));

    const auto sentences = [&](int count) {
        return readPocketSentences(
            folder.write("s.json", R"({"example": "a", "slots": [["a"])" +
                                       QByteArray(R"(, ["b", ""])").repeated(count - 1) + "]}"));
    };
    CHECK(sentences(16).choices.size() == 16);
    CHECK_THROWS_WITH(sentences(17), Contains("at most 16"));

    const auto quality = [&](const QByteArray& last) {
        return readQualityByLength(folder.write(
            "q.json",
            R"({"sentences": 9, "seq2seq": {"bleu": [4, 3, 2, 1]}, "attention": {"bleu": [5, 6, 7, )" + last +
                "]}}"));
    };
    CHECK(quality("100").withAttention == std::array<float, 4>{5, 6, 7, 100});
    CHECK_THROWS_WITH(quality("101"), Contains("are damaged"));
}

TEST_CASE("Word vectors have a bounded shape, and the length 1", "[limits]") {
    CHECK(vectorsOfShape(65'536, 3, 1).vectors.rows() == 65'536);
    for (const auto& [words, width] : {std::pair(65'537, 3), {2, 2}, {2, 4097}})
        CHECK_THROWS_WITH(vectorsOfShape(words, width, 1),
                          Contains("at most 65536 words, each with 3 to 4096"));
    for (const float first : {0.0F, 2.0F, NAN})
        CHECK_THROWS_WITH(vectorsOfShape(2, 3, first), Contains("the length 1"));
}

TEST_CASE("The hub may name 1024 files of weights, of up to 1 TiB each", "[limits]") {
    QJsonObject files;
    const auto shards = [&] { return shardsIn(QJsonDocument(QJsonObject{{"weight_map", files}}).toJson()); };
    while (files.size() < 1024)
        files.insert(asText(files.size()), asText(files.size()) + ".safetensors");
    CHECK(shards().size() == 1024);
    files["last"] = "last.safetensors";
    CHECK_THROWS_WITH(shards(), Contains("1 to 1024 files"));
    CHECK(describedFile("a", "c", {{"content-length", "1099511627776"}}).has_value());
    CHECK(!describedFile("a", "c", {{"content-length", "1099511627777"}}).has_value());
}

} // namespace attnlab::test
