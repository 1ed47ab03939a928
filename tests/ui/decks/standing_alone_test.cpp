#include "tests/ui/support/program.h"
#include "ui/course/route.h"
#include "ui/export/picture.h"
#include "ui/figures/parts/text.h"

#include <QFile>

namespace attnlab::test::standing_alone {

TEST_CASE("A deck opens on a title page, and each question is followed by its answer", "[decks]") {
    const Scratch folder;
    const QString path = folder.filePath("deck.pdf");
    REQUIRE(runAttnlab({"export", "--lesson", "overview", "--lang", "en", "-o", path}).status == 0);
    const QStringList pages = runProgram("pdftotext", {path, "-"}).out.split('\f', Qt::SkipEmptyParts);
    REQUIRE(pages.size() == 5);
    CHECK(pages[0].startsWith("The task and the model"));
    CHECK((pages[3].contains("?") && !pages[3].contains("To both")));
    CHECK(pages[4].contains("To both"));
}

TEST_CASE("Chinese in a PDF reads back as it was written, plain and bold", "[decks]") {
    // Each of these shares its glyph with a radical.
    const QString text = "一人大日月文长门车马鱼见页风飞";
    for (const bool bold : {false, true}) {
        Figure figure(lightTheme(), {600, 100});
        drawLabel(figure, text, {300, 50}, {30, {}, bold});
        const Scratch folder;
        const QString path = folder.write("text.pdf", toPdf(figure, {}, {}));
        CHECK(runProgram("pdftotext", {path, "-"}).out.trimmed() == text);
        CHECK(runProgram("pdffonts", {path}).out.contains("Bold") == bold);
    }
}

TEST_CASE("The main road passes every deeper step, and no other", "[decks][course]") {
    QStringList wanted = courseStepIds();
    REQUIRE(wanted.removeIf([](const QString& id) { return stepNamed(id).road == Road::Deeper; }) > 0);
    Slide at;
    at.scene = sceneAt(wanted.first());
    QStringList visited{at.scene.step};
    while (const auto next = alongMainRoad(at, neighbourOf(at, {}, std::nullopt, 1), 1)) {
        at.scene = next->scene;
        visited << at.scene.step;
    }
    CHECK(visited.join(' ') == wanted.join(' '));
}

} // namespace attnlab::test::standing_alone
