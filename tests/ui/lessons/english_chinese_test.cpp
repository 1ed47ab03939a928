#include "tests/ui/lessons/lesson_support.h"
#include "ui/course/course.h"
#include "ui/figures/faults.h"
#include "ui/library/languages.h"
#include "ui/library/models.h"

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("Every step of the course can be drawn from English to Chinese", "[en-zh]") {
    const Chapter& lesson = course().at(GENERATE(range<std::size_t>(0, course().size())));
    const InLanguage scope(Language::Chinese);
    for (const Step& step : lesson.steps) {
        INFO(lesson.idOf(step));
        const Slide slide =
            buildSlide(sceneAt(lesson.idOf(step), exampleSentences("en-zh").first(), "en-zh"));
        CHECK(layoutFaults(slide.figure).join('\n').toStdString() == "");
    }
}

TEST_CASE("One English verb becomes the two Chinese ones that the lesson names", "[en-zh]") {
    for (const QStringList& row : languagePack("en-zh").exampleRows("self-attention/context", 2, 2))
        CHECK_THAT(openModel("en-zh-transformer")->run({.text = row[0].toStdString()})->output(),
                   Catch::Contains(row[1].toStdString()));
}

TEST_CASE("English text with no model named goes into French, as it did", "[en-zh]") {
    CHECK(packSuitedTo("She eats fish at home.")->pair == "en-fr");
    CHECK(packReading("en").pair == "en-fr");
}
