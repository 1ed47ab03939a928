#include "tests/ui/support/program.h"
#include "ui/exercises/formats/writers.h"
#include "ui/exercises/homework.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace attnlab::test {
namespace {

void writeSheets(const Scratch& folder, const QString& name, const QStringList& options) {
    const Outcome outcome = runAttnlab(QStringList{"exercises", "-o", folder.filePath(name)} + options);
    INFO(outcome.err.toStdString());
    REQUIRE(outcome.status == 0);
    CHECK(outcome.err.isEmpty());
}

QString textOfPdf(const QString& path) {
    return runProgram("pdftotext", {"-layout", path, "-"}).out;
}

struct MoodleQuestion {
    QString type;
    QHash<QString, QString> texts; ///< By the element around each <text>.
};

QList<MoodleQuestion> readMoodle(const QByteArray& bytes) {
    REQUIRE(bytes.startsWith("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>"));
    QList<MoodleQuestion> questions;
    QXmlStreamReader xml(bytes);
    for (QString around; !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"question")
            questions.append({xml.attributes().value("type").toString()});
        else if (xml.name() == u"text")
            questions.last().texts[around] = xml.readElementText();
        else
            around = xml.name().toString();
    }
    REQUIRE(!xml.hasError());
    return questions;
}

/// What each embedded answer takes for right: a number and its tolerance, or the index of a choice and 0.
QList<std::pair<double, double>> rightAnswersIn(const QString& text) {
    static const QRegularExpression cloze(R"(\{1:(NUMERICAL|MULTICHOICE):([^{}]+)\})");
    static const QRegularExpression number(
        R"(^(?:=|%0%)(-?\d+(?:\.\d+)?(?:e-\d+)?):(\d+(?:\.\d+)?)(#[^#]+)?$)");
    static const QRegularExpression choice(R"(^(?:=|%0%)[^#]+(#[^#]+)?$)");
    QList<std::pair<double, double>> answers;
    for (const QRegularExpressionMatch& match : cloze.globalMatch(text)) {
        const bool numerical = match.captured(1) == "NUMERICAL";
        const QStringList alternatives = match.captured(2).split('~');
        for (int i = 0; i < alternatives.size(); ++i) {
            const QRegularExpressionMatch parts = (numerical ? number : choice).match(alternatives[i]);
            REQUIRE(parts.hasMatch());
            if (alternatives[i].startsWith('='))
                answers.append({numerical ? parts.captured(1).toDouble() : i, parts.captured(2).toDouble()});
        }
    }
    CHECK(text.count('{') == answers.size());
    return answers;
}

} // namespace

TEST_CASE("An attention exercise is an attend file, and its answer is attend's output", "[exercises][cli]") {
    const Scratch folder;
    writeSheets(folder, "a.json", {"--lesson", "attention", "--count", "60", "--seed", "3"});
    const QJsonArray sheet = QJsonDocument::fromJson(folder.read("a.json")).array();
    REQUIRE(sheet.size() == 60);
    int compared = 0;
    for (const QJsonValue& exercise : sheet) {
        CHECK((exercise["question"].isString() && exercise["given"].isObject() &&
               exercise["answer"].isArray()));
        if (exercise["kind"] != "attention")
            continue;
        const Outcome attended = runAttnlab(
            {"attend", folder.write("given.json", QJsonDocument(exercise["given"].toObject()).toJson())});
        CHECK((QJsonDocument::fromJson(attended.out.toUtf8())["output"] == exercise["answer"]));
        ++compared;
    }
    CHECK(compared == 20);
}

TEST_CASE("Each student's sheet is the one that its seed gives alone", "[exercises][cli]") {
    const Scratch folder;
    writeSheets(folder, "class.html", {"--seed", "009", "--students", "3", "--count", "4"});
    writeSheets(folder, "one.html", {"--seed", "010", "--count", "4"});
    CHECK(QDir(folder.path()).entryList(QDir::Files) ==
          QStringList{"class-10.html", "class-11.html", "class-9.html", "one.html"});
    CHECK((folder.read("class-10.html") == folder.read("one.html")));
    CHECK(folder.read("one.html").contains("<details>"));
    writeSheets(folder, "one.html", {"--answers", folder.filePath("answers.html")});
    CHECK(!folder.read("one.html").contains("<details>"));

    writeSheets(folder, "class.pdf", {"--students", "3", "--count", "1"});
    const QStringList pages = textOfPdf(folder.filePath("class.pdf")).split('\f');
    REQUIRE(pages.size() == 7);
    for (int student = 0; student < 3; ++student)
        CHECK((pages[2 * student].contains("Name:") &&
               pages[2 * student].contains(QString("sheet %1").arg(student + 1))));
}

TEST_CASE("A printed sheet is the same whatever its answers are", "[exercises]") {
    const Scratch folder;
    const QList<exercises::Sheet> sheets = exercises::makeSheets({});
    QList<exercises::Sheet> altered = sheets;
    for (exercises::Exercise& exercise : altered[0].exercises) {
        for (exercises::Part& part : exercise.parts) {
            part.answer.values.setConstant(part.isChoice() ? 0 : 98765);
            part.working = {"secret"};
            part.slips.clear();
        }
    }
    const auto placed = [&](const QByteArray& pdf) {
        const QString words = runProgram("pdftotext", {"-bbox", folder.write("a.pdf", pdf), "-"}).out;
        return words.mid(words.indexOf("<body>"));
    };
    CHECK((placed(exercises::questionsPdf(sheets)) == placed(exercises::questionsPdf(altered))));
    CHECK(placed(exercises::answersPdf(altered)).contains("98765"));
}

TEST_CASE("Printed words can be searched for, and stay within the margins", "[exercises][cli]") {
    const Scratch folder;
    const auto [language, phrase] =
        GENERATE(table<QString, QString>({{"en", "Find the context vector"}, {"zh", "求上下文向量"}}));
    writeSheets(folder, "q.pdf",
                {"--lang", language, "--count", "66", "--answers", folder.filePath("a.pdf")});
    static const QRegularExpression radical(R"([\x{2E80}-\x{2FDF}\x{FB00}-\x{FB06}])");
    static const QRegularExpression corner(R"re(xMax="([\d.]+)" yMax="([\d.]+)")re");
    for (const QString name : {"q.pdf", "a.pdf"}) {
        const QString text = textOfPdf(folder.filePath(name));
        CHECK(text.simplified().contains(phrase));
        CHECK((!text.contains(radical) && !text.contains("_{")));
        QPointF furthest;
        for (const auto& word :
             corner.globalMatch(runProgram("pdftotext", {"-bbox", folder.filePath(name), "-"}).out))
            furthest = {std::max(furthest.x(), word.captured(1).toDouble()),
                        std::max(furthest.y(), word.captured(2).toDouble())};
        CHECK((furthest.x() > 500 && furthest.x() < 545 && furthest.y() < 815));
    }
}

TEST_CASE("Moodle's file has a category for each place, and a cloze for each number", "[exercises]") {
    const QList<exercises::Sheet> sheets = exercises::makeSheets({.students = 5});
    const QList<MoodleQuestion> questions = readMoodle(exercises::moodleXml(sheets));
    REQUIRE(questions.size() == 6 * sheets[0].exercises.size());
    QSet<QString> names;
    for (qsizetype i = 0; i < questions.size(); ++i) {
        const MoodleQuestion& question = questions[i];
        names << question.texts["category"] + question.texts["name"];
        CHECK(question.type == (i % 6 == 0 ? "category" : "cloze"));
        if (i % 6 == 0) {
            CHECK(question.texts["category"].startsWith("$course$/"));
            continue;
        }
        CHECK(!question.texts["generalfeedback"].isEmpty());
        QList<std::pair<double, double>> answers = rightAnswersIn(question.texts["questiontext"]);
        for (const exercises::Part& part : sheets[i % 6 - 1].exercises[i / 6].parts) {
            for (Eigen::Index cell = 0; cell < part.answer.values.size(); ++cell) {
                REQUIRE(!answers.isEmpty());
                const auto [value, tolerance] = answers.takeFirst();
                CHECK(
                    (std::abs(value - part.answer.values(cell)) < 1e-5 && tolerance == part.allowedError()));
            }
        }
        CHECK(answers.isEmpty());
    }
    CHECK(names.size() == questions.size());
}

TEST_CASE("Bad input to exercises names its cause, and writes nothing", "[exercises][cli]") {
    const Scratch folder;
    const QString sheet = folder.write("old.pdf", "old");
    const auto [options, cause] = GENERATE(table<QStringList, QString>({
        {{"--lesson", "atention"}, "self-attention, multi-head"},
        {{"--lesson", ""}, "is empty"},
        {{"--lesson", "encoder", "--kinds", "softmax"}, "layer-norm"},
        {{"--count", "0"}, "--count takes"},
        {{"--count", "2.5"}, "--count takes"},
        {{"--count", "99999999999"}, "--count takes"},
        {{"--seed", "-1"}, "--seed takes"},
        {{"--seed", "999999999999999", "--students", "2"}, "seed must"},
        {{"--students", "1000", "--count", "11"}, "11000 exercises"},
        {{"--answers", "NEAR/a.docx"}, "should end in"},
        {{"--answers", "NEAR/./old.pdf"}, "two names"},
        {{"--answers", "NEAR/missing/a.pdf"}, "Cannot write"},
    }));
    const Outcome outcome = runAttnlab(QStringList{"exercises", "-o", sheet} +
                                       QStringList(options).replaceInStrings("NEAR", folder.path()));
    INFO(outcome.err.toStdString());
    CHECK((outcome.status == 1 && outcome.err.contains(cause)));
    CHECK((folder.read("old.pdf") == "old"));
    CHECK(runAttnlab(
              {"exercises", "-o", folder.filePath("missing/q.pdf"), "--answers", folder.filePath("a.pdf")})
              .status == 1);
    CHECK(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden) == QStringList{"old.pdf"});
}

} // namespace attnlab::test
