// A lecture that the release saved, with what each slide exported and what some commands printed then.

#include "tests/ui/lectures/redrawn.h"
#include "tests/ui/lectures/samples.h"
#include "ui/export/export_slide.h"
#include "ui/library/imports.h"
#include "ui/library/scene_files.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace attnlab::test {
namespace {

const QString releasedLecture = "tests/ui/lectures/fixtures/7ba1576/lecture.attnlab";
const QString releasedAnswers = "tests/ui/lectures/fixtures/7ba1576/answers.json";

/// What the lecture's indices stood for on the screen.
const QHash<QString, QString> releasedChoices{
    {"embeddings vectors", "random"},    {"positions width", "16"},         {"positions base", "1000"},
    {"positions layout", "sines-first"}, {"self-attention seeker", "cleo"}, {"self-attention query", "chase"},
    {"decoder zeroed", "weights"},       {"explore sort", "entropy"}};

QList<QStringList> exportedCells(const Slide& slide) {
    static const QRegularExpression cell(R"re((?:^|,)(?:"((?:[^"]|"")*)"|([^,]*)))re");
    const Scratch folder;
    exportSlide(slide, folder.filePath("numbers.csv"), {});
    QList<QStringList> rows;
    for (const QString& line : QString(folder.read("numbers.csv"))
                                   .remove(QChar(0xFEFF))
                                   .remove('\r')
                                   .split('\n', Qt::SkipEmptyParts)) {
        rows.emplace_back();
        // The space keeps an empty first cell from being an empty match.
        for (const auto& match : cell.globalMatch(line.startsWith(',') ? ' ' + line : line))
            rows.last() << (match.captured(1).replace("\"\"", "\"") + match.captured(2)).trimmed();
    }
    return rows;
}

void checkNumbers(const Slide& slide, const QJsonArray& rows) {
    const QList<QStringList> cells = exportedCells(slide);
    REQUIRE(cells.size() >= rows.size());
    for (int row = 0; row < rows.size(); ++row) {
        const QJsonArray wanted = rows[row].toArray();
        REQUIRE(cells[row].size() >= wanted.size());
        for (int column = 0; column < wanted.size(); ++column) {
            CAPTURE(row, column);
            if (wanted[column].isString())
                CHECK(cells[row][column] == wanted[column].toString());
            else
                CHECK(std::stod(cells[row][column].toStdString()) ==
                      Approx(wanted[column].toDouble()).margin(1e-4));
        }
    }
}

void checkWhole(const LectureSlide& slide, const QJsonValue& released) {
    CHECK(slide.title() == released["title"].toString());
    CHECK(slide.notes() == released["notes"].toString());
    const Scene scene = slide.scene();
    const QJsonObject is = toJson(scene);
    QJsonObject was = released["scene"].toObject();
    QJsonObject controls = was.take("controls").toObject();
    CHECK(importName(scene) == controls.take("imported")["name"].toString());
    was.remove("version");
    if (controls.contains("matrices"))
        was["matrices"] = controls.take("matrices");
    if (const QJsonValue temperature = was.value("whatIf")["temperature"]; temperature.isDouble())
        was["whatIf"] = QJsonObject{{"temperature", static_cast<float>(temperature.toDouble())}};
    for (const QString& name : controls.keys())
        if (const QString key = scene.chapter() + ' ' + name; releasedChoices.contains(key))
            controls[name] = releasedChoices[key];
    if (courseStepIds().contains(scene.step))
        controls["first defaults"] = true;
    CHECK(is["controls"].toObject() == controls);
    if (QJsonObject pin = was.value("pin").toObject(); !pin.isEmpty()) {
        pin["source"] = "main";
        was["pin"] = pin;
    }
    for (const QString& key : was.keys()) {
        CAPTURE(key);
        CHECK(is[key] == was.value(key));
    }
}

} // namespace

TEST_CASE("The released lecture opens whole and gives its numbers, also once it is saved again",
          "[released]") {
    const QJsonArray slides = readJsonFile(releasedLecture).value("slides").toArray();
    const QJsonArray answers = readJsonFile(releasedAnswers).value("slides").toArray();
    Lecture lecture = readLecture(releasedLecture);
    if (GENERATE(false, true)) {
        const Scratch folder;
        writeLecture(lecture, folder.filePath("again.attnlab"));
        CHECK_FALSE(folder.read("again.attnlab").contains(R"("version": 1)"));
        lecture = readLecture(folder.filePath("again.attnlab"));
    }
    CHECK(lecture.title == "Stored controls and what-ifs");
    CHECK(lectureWarning(lecture) == "");
    REQUIRE(lecture.size() == 43);
    for (int i = 0; i < lecture.size(); ++i) {
        const Slide slide = buildSlide(lecture.slides[i].scene());
        INFO("slide " << i + 1 << ", " << slide.scene.step);
        checkWhole(lecture.slides[i], slides[i]);
        if (answers[i].isArray() && !mayChange(slide.scene.step, OtherNumbers))
            checkNumbers(slide, answers[i].toArray());
    }
}

TEST_CASE("Commands print what they printed in the release", "[released]") {
    const QJsonObject commands = readJsonFile(releasedAnswers).value("commands").toObject();
    REQUIRE(commands.size() == 7);
    for (const QString& command : commands.keys()) {
        const QStringList parts = command.split(" --text ");
        QStringList arguments = parts[0].split(' ');
        if (parts.size() > 1)
            arguments << "--text" << parts[1];
        CHECK(runAttnlab(arguments).out == commands[command].toString());
    }
}

} // namespace attnlab::test
