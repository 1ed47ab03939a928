#include "tests/ui/lectures/samples.h"
#include "ui/course/lecture_slide.h"
#include "ui/figures/faults.h"

namespace attnlab::test {

TEST_CASE("Every slide of the example lecture can be shown, in both languages", "[lectures]") {
    const InLanguage scope(GENERATE(Language::English, Language::Chinese));
    const Lecture lecture = readLecture(exampleLecturePath());
    CHECK(lectureWarning(lecture) == "");
    REQUIRE(lecture.size() >= 12);
    for (int position = 0; position < lecture.size(); ++position) {
        const Slide slide = buildSlideAt(placeOfSlide(lecture, position, {}), lecture);
        INFO(slide.scene.step.toStdString());
        CHECK(layoutFaults(slide.figure).join('\n') == "");
        CHECK(slide.notices.isEmpty());
        CHECK_FALSE(lecture.slides[position].notes().isEmpty());
    }
}

TEST_CASE("The step ids that version 1 lectures may hold all still exist", "[lectures]") {
    const QStringList ids = QString(bytesOfFile("tests/ui/lectures/fixtures/version-1-steps.txt"))
                                .split('\n', Qt::SkipEmptyParts);
    REQUIRE(ids.size() > 60);
    for (const QString& id : ids)
        CHECK_NOTHROW(stepNamed(id));
}

} // namespace attnlab::test
