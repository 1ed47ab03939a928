#include "tests/ui/markdown/reading.h"
#include "ui/course/lecture_file.h"
#include "ui/course/own_words.h"
#include "ui/course/scene_link.h"
#include "ui/figures/faults.h"

#include <QFile>

namespace attnlab::test {
namespace {

/// Each slide's writing, and its notes in braces.
std::string outlineOf(const Lecture& lecture) {
    std::string outline;
    for (int row = 0; row < lecture.size(); ++row) {
        const Slide slide = buildSlideAt(placeOfSlide(lecture, row, {}), lecture);
        outline += (row > 0 ? " / " : "") + writingOn(slide) +
                   (slide.notes.isEmpty() ? "" : " {" + slide.notes.toStdString() + '}');
    }
    return outline;
}

} // namespace

TEST_CASE("Markdown is read as Marp and reveal.js users write it", "[markdown]") {
    const auto [text, outline] = GENERATE(table<const char*, const char*>({
        {"one\n---\ntwo", "one / two"},
        {"\xEF\xBB\xBF---\r\nmarp: true\r\n---\r\n# A\r\n\r\n---\r\n# B\r\n", "A / B"},
        {"---\n# A\n---\n# B\n---\n", "A / B"},
        {"A\n=====\nb\n\n***\nC\n-----\nd\n\n--\n\ne", "A|b / C|d / e"},
        {"```yaml\n---\n<!-- x -->\n```\n---\n~~~\nNote: $a$\n~~~", "---|<!-- x --> / Note: $a$"},
        {"a\n<!--\nsay\n---\nthis\n-->\n<!-- _class: lead -->\n<!-- .slide: x -->", "a {say\n---\nthis}"},
        {"a\n\nNote: say\nthis\n---\nb", "a {say\nthis} / b"},
        {"---\nmarp: true\n---\nNote: shown", "Note: shown"},
        {"a<aside class=\"notes\">say</aside><style scoped>\np {}\n</style>", "a {say}"},
        {"---\nheadingDivider: 2\nfooter: \"F: 1\"\n---\n# A\n## B\n<!-- _footer: '' -->\n### b\n## C",
         "F: 1|A / B|b / F: 1|C"},
        {"3. a\n   - b\n     - c\n4. d", "3.|a|–|b|–|c|4.|d"},
        {"| a | b |\n|---|--:|\n| $|x|$ | 2<br>3 |", "a|b||x||2|3"},
        {"$5 and $10, \\$x\\$, `$a$`", "$5 and $10, $x$,|$a$"},
        {"$$\na_1 * b_2\n+ c\n=\nd\n$$", "a_1 * b_2 + c = d"},
        {"<div class=\"x\"><s> <eos> &amp; %1</div>", "<s> <eos> & %1"},
        {"<center>\n    <h2>A</h2>\n    <ol><li>b</li>\n    <li>c</li></ol>\n</center>", "A|1.|b|2.|c"},
        {"**注意：**后面", "注意：|后面"},
    }));
    CHECK(outlineOf(MarkdownFolder().lectureOf(text)) == outline);
}

TEST_CASE("A fault in a Markdown lecture is named with its line", "[markdown]") {
    const auto [text, cause] = GENERATE(table<QString, const char*>({
        {"$\\foo$", "\\foo"},
        {"$\\frac{a}{b$", "ends too early"},
        {"$x^2^3$", "“^”"},
        {"$\\left( x$", "\\right"},
        {"$$\nx\n---\n$$", "no closing $$"},
        {"```\nx", "no closing ```"},
        {"<!-- x", "no closing -->"},
        {"![](gone.png)", "gone.png"},
        {"![](talk.md)", "not a picture"},
        {"![](https://example.invalid/a.png)", "nothing is fetched"},
        {"![](attnlab:attention/sofmax)", "sofmax"},
        {"![](attnlab:attention/softmax?txt=a)", "“text”"},
        {"![](attnlab:explore/heatmap?layer=x)", "whole number"},
        {"![](attnlab:explore/heatmap) ![](attnlab:explore/links)", "one live figure"},
        {'$' + QString(500, '{') + QString(500, '}') + '$', "nested"},
    }));
    CHECK_THROWS_WITH(
        MarkdownFolder().lectureOf("---\r\ntitle: x\r\n---\r\n# A\n<!-- a\nb -->\n---\n\n" + text),
        Catch::StartsWith("talk.md: Line 9: ") && Catch::Contains(cause));
}

TEST_CASE("A line is also named inside a formula, for a slide's size, and for a figure that won't run",
          "[markdown]") {
    const MarkdownFolder folder;
    CHECK_THROWS_WITH(folder.lectureOf("a\n\n$$\nx\n+ \\foo\n$$"), Catch::Contains("Line 5: "));
    CHECK_THROWS_WITH(folder.lectureOf("a\n---\n" + QString(30'000, 'x')),
                      Catch::Contains("Line 3: A slide may"));
    CHECK_THROWS_WITH(folder.lectureOf(('$' + QString(9000, 'x') + "$ ").repeated(3)),
                      Catch::Contains("A slide may"));
    CHECK_THROWS_WITH(folder.lectureOf(QString(200'001, '\n') + 'a'), Catch::Contains("200000 lines"));
    CHECK_THROWS_WITH(folder.lectureOf(QString(100, '>') + " a"), Catch::Contains("nested"));
    CHECK_THROWS_WITH(folder.lectureOf(QString("a\n---\n").repeated(2001)), Catch::Contains("2000 slides"));
    CHECK_THROWS_WITH(folder.slideOf("\n\n![](attnlab:explore/heatmap?layer=50)"),
                      Catch::StartsWith("Line 3: "));
}

TEST_CASE("A live figure takes its sentence as it is typed or escaped", "[markdown]") {
    const auto [query, text, pair] = GENERATE(table<const char*, const char*, const char*>({
        {"text=Tom & I (both) won 50%?", "Tom & I (both) won 50%?", "en-fr"},
        {"text=I+love+you%2B", "I love you+", "en-fr"},
        {"text=1%20+%202&amp;pair=zh-en", "1 + 2", "zh-en"},
        {"text=我爱你。", "我爱你。", "zh-en"},
        {"text=%E6%88%91 \"a title\"", "我", "zh-en"},
    }));
    const Scene scene =
        MarkdownFolder().lectureOf(QString("![](attnlab:attention/softmax?") + query + ')').slides[0].scene();
    CHECK(scene.text.toStdString() == text);
    CHECK(scene.pair == pair);
}

TEST_CASE("Copy as Markdown gives a line that brings the scene back", "[markdown]") {
    QList<Scene> scenes;
    for (const char* file : {"version-1.attnlab", "7ba1576/lecture.attnlab"})
        for (const LectureSlide& slide : readLecture(QString("tests/ui/lectures/fixtures/") + file).slides)
            scenes << slide.scene();
    scenes << sceneAt("explore/heatmap", "a) + \"b\" & c=d\n$x$ <!-- 50% 🙂 `");
    const MarkdownFolder folder;
    for (Scene scene : scenes) {
        const QString line = asMarkdown(scene);
        INFO(line.left(300).toStdString());
        const Scene back = folder.lectureOf(line).slides.at(0).scene();
        CHECK(!line.contains(' '));
        if (scene.chapter() != "explore" || scene.import())
            scene.model = back.model; // It isn't shown.
        CHECK(LectureSlide(atRest(back)) == LectureSlide(atRest(scene)));
    }
}

TEST_CASE("Words on a live figure's slide are all shown, and the figure stays live", "[markdown]") {
    const MarkdownFolder folder;
    const QString figure = "\n\n![](attnlab:explore/heatmap?text=I love you.)\n\n";
    const Slide plain = folder.slideOf("# Mine" + figure + "Look here.");
    CHECK((plain.title == "Mine" && plain.caption == "Look here."));
    for (const QString words : {"**Look** at $x$", "- Look\n- b\n- c\n- d\n- $x$"}) {
        const Slide slide = folder.slideOf("# Mine" + figure + words);
        CHECK_THAT(writingOn(slide),
                   Catch::Contains("Mine") && Catch::Contains("|Look|") && Catch::EndsWith("|x"));
        CHECK(layoutFaults(slide.figure).join('\n').toStdString().empty());
        CHECK(!slide.figure.grids.empty());
    }
}

TEST_CASE("Pictures have Marp's sizes, and travel in the saved lecture", "[markdown]") {
    const MarkdownFolder folder;
    folder.addPicture("我的 图 (1).png", {200, 100}, Qt::red);
    const QString written =
        GENERATE("![w:300](我的 图 (1).png)", "![h:150px](<我的 图 (1).png> \"t\")",
                 "<img src=\"我的%20图%20(1).png\" width=300>", "![w:300][a]\n\n[a]: <我的 图 (1).png>");
    writeLecture(folder.lectureOf(written), folder.filePath("talk.attnlab"));
    REQUIRE(QFile::remove(folder.filePath("我的 图 (1).png")));
    const Lecture lecture = readLecture(folder.filePath("talk.attnlab"));
    const QList<CellsMark> pictures = picturesOn(buildSlideAt(placeOfSlide(lecture, 0, {}), lecture));
    REQUIRE(pictures.size() == 1);
    CHECK(pictures[0].rect.size() == QSizeF(300, 150));
    CHECK(pictures[0].colours.pixelColor(5, 5) == QColor(Qt::red));
}

TEST_CASE("Divisions within a division are columns", "[markdown]") {
    const Slide slide = MarkdownFolder().slideOf(
        "<div class=\"columns\">\n  <div>\n\n    a\n  </div>\n  <div>b</div>\n</div>\n\nc");
    REQUIRE(writingOn(slide) == "a|b|c");
    const auto at = [&](int mark) { return std::get<TextMark>(slide.figure.marks.at(mark).shape).origin; };
    CHECK((at(0).y() == at(1).y() && at(1).x() > slideSize.width() / 2));
    CHECK((at(2).x() == at(0).x() && at(2).y() > at(0).y()));
}

TEST_CASE("Nothing on a full slide is cut", "[markdown]") {
    const MarkdownFolder folder;
    folder.addPicture("big.png", {1400, 700}, Qt::blue);
    const auto [words, crowded] = GENERATE(table<QString, bool>({
        {QString("- point\n").repeated(12), false},
        {QString("- point\n").repeated(60), true},
        {QString("很长的句子，").repeated(60), false},
        {QString(300, 'W'), false},
        {"```\n" + QString("long_line ").repeated(40) + "\n```", false},
        {"$$" + QString("a+").repeated(60) + "b$$", false},
        {QString("| a long cell ").repeated(9) + "|\n" + QString("|-").repeated(9) + '|', false},
        {"![](big.png)\n\n![](big.png)", false},
    }));
    const Slide slide =
        folder.slideOf("# Title\n\n" + words + "\n\nEnd", {.size = GENERATE(slideSize, squarerSlideSize)});
    CHECK(layoutFaults(slide.figure).join('\n').toStdString().empty());
    const QString shown = asText(writingOn(slide)).remove('|').remove(' ');
    for (const QChar letter : QString("pW句_+c"))
        CHECK(shown.count(letter) == (words.contains("big") ? 0 : words.count(letter)));
    CHECK(shown.endsWith("End"));
    CHECK(slide.notices.isEmpty() != crowded);
}

TEST_CASE("The manual's example exports with a page for each slide", "[markdown]") {
    QFile manual("docs/markdown.md");
    REQUIRE(manual.open(QIODevice::ReadOnly));
    const MarkdownFolder folder;
    const QString path =
        folder.write("week6.md", QString(manual.readAll()).section("````", 1, 1).section('\n', 1).toUtf8());
    const Outcome outcome = runAttnlab({"export", "--lecture", path, "-o", folder.filePath("week6.pdf")});
    INFO(outcome.err.toStdString());
    REQUIRE(outcome.status == 0);
    const QStringList pages =
        runProgram("pdftotext", {folder.filePath("week6.pdf"), "-"}).out.split('\f', Qt::SkipEmptyParts);
    REQUIRE(pages.size() == 5);
    CHECK(pages[1].contains("Turn the scores into"));
    CHECK(pages[4].contains("return softmax(q @ k.T / sqrt(k.shape[-1])) @ v"));
    CHECK(pages[2].contains("Which word gets the most weight"));
}

} // namespace attnlab::test
