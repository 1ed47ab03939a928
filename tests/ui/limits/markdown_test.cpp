// Just past the limits on Markdown lectures in docs/formats.md, and texts that once cost far more than their
// size.

#include "tests/ui/markdown/reading.h"
#include "ui/formulas/formula.h"
#include "ui/markdown/blocks.h"
#include "ui/markdown/slides.h"
#include "ui/own/pictures.h"

#include <QFile>

namespace attnlab::test {

using Catch::Contains;

namespace {

/// Each with its number in place of %1.
QString numberedCopies(const QString& pattern, int count) {
    QString all;
    for (int number = 0; number < count; ++number)
        all += pattern.arg(number);
    return all;
}

} // namespace

TEST_CASE("A Markdown file is limited in bytes, lines, slides and pieces", "[limits][markdown]") {
    const MarkdownFolder folder;
    CHECK_THROWS_WITH(folder.lectureOf(QString(maxMarkdownBytes + 1, 'a')), Contains("larger than 16 MiB"));
    for (const QString end : {"\n", "\r\n", "\r"})
        CHECK_THROWS_WITH(folder.lectureOf(end.repeated(200'001)), Contains("at most 200000 lines"));
    CHECK_THROWS_WITH(folder.lectureOf(QString("a\n---\n").repeated(2001)), Contains("at most 2000 slides"));
    CHECK_THROWS_WITH(folder.lectureOf(QString("`a` ").repeated(100'001)),
                      Contains("at most 100000 formulas"));
}

TEST_CASE("A slide is limited in characters, depth, cells and pictures", "[limits][markdown]") {
    using markdown::blocksOf;
    const QString tooLong(20'001, 'a');
    CHECK(blocksOf(tooLong.chopped(1)).size() == 1);
    CHECK(blocksOf("![](" + tooLong + ')').size() == 1);
    for (const QString& words : QStringList{tooLong, '$' + tooLong + '$', "![" + tooLong + "](p.png)",
                                            "    ![](" + tooLong + ')', "    <b " + tooLong + '>'})
        CHECK_THROWS_WITH(blocksOf(words), Contains("at most 20000 characters"));

    CHECK(blocksOf(QString(38, '>') + 'a').size() == 1);
    CHECK_THROWS_WITH(blocksOf(QString(39, '>') + 'a'), Contains("nested too deeply"));

    const QString header = QString("|a").repeated(40) + "|\n" + QString("|-").repeated(40) + "|\n";
    CHECK(blocksOf(header + QString("|a|\n").repeated(49)).at(0).children.size() == 50);
    CHECK_THROWS_WITH(blocksOf(header + QString("|a|\n").repeated(50)), Contains("at most 2000 cells"));

    CHECK(blocksOf(numberedCopies("![](%1.png)", 64).repeated(2)).at(0).spans.size() == 128);
    CHECK_THROWS_WITH(blocksOf(numberedCopies("![](%1.png)", 65)), Contains("at most 64 different pictures"));
    CHECK_THROWS_WITH(blocksOf(numberedCopies("![][%1]\n\n[%1]: %1.png\n\n", 65)),
                      Contains("at most 64 different pictures"));
}

TEST_CASE("One dash under a heading makes a table, as on GitHub", "[markdown]") {
    for (const QString rule : {"|-|-|", "| :- | --: |", ":-: | -", "|---|---|"})
        CHECK(markdown::blocksOf("| $a$ | b |\n" + rule + "\n| 1 | 2 |").at(0).kind ==
              markdown::Block::Kind::Table);
    const QString code = "a|b\n-|-\n";
    CHECK(markdown::blocksOf("```\n" + code + "```").at(0).spans.at(0).text == code);
}

TEST_CASE("A formula is limited in characters and depth", "[limits][markdown]") {
    const auto set = [](const QString& tex) { return typesetLatex(tex, true, 20, Qt::black); };
    CHECK_THROWS_WITH(set(QString(10'001, 'a')), Contains("at most 10000 characters"));
    CHECK(set(QString(39, '{') + 'a' + QString(39, '}')).width > 0);
    CHECK_THROWS_WITH(set(QString(40, '{') + 'a' + QString(40, '}')), Contains("more than 40 levels"));
}

TEST_CASE("A lecture's pictures are limited in bytes and pixels", "[limits][markdown]") {
    const MarkdownFolder folder;
    folder.write("wide.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="10000" height="6001"/>)");
    CHECK_THROWS_WITH(folder.lectureOf("![](wide.svg)"), Contains("more than 60 million pixels"));
    folder.addPicture("p.png", {2, 2}, Qt::red);
    QFile::resize(folder.filePath("p.png"), 1 << 20);
    CHECK_THROWS_WITH(folder.lectureOf(QString("![](p.png)\n---\n").repeated(129)),
                      Contains("at most 128 MiB"));
    QFile::resize(folder.filePath("p.png"), own::maxPictureBytes + 1);
    CHECK_THROWS_WITH(folder.lectureOf("![](p.png)"), Contains("larger than 64 MiB"));
}

TEST_CASE("A live figure has at most 1000 settings", "[limits][markdown]") {
    const auto link = [](int count) {
        return "![](attnlab:attention/softmax?text=a" + QString("&text=a").repeated(count - 1) + ')';
    };
    CHECK(MarkdownFolder().lectureOf(link(1000)).size() == 1);
    CHECK_THROWS_WITH(MarkdownFolder().lectureOf(link(1001)), Contains("at most 1000 settings"));
}

TEST_CASE("Slides inherit only the directives that do something, and only short ones", "[limits][markdown]") {
    const auto read = [](const QString& entries) {
        return markdown::documentOf("---\nmarp: true\n" + entries + "---\n# A\n", 9);
    };
    const QString padded = "style: a" + QString(400'000, ' ') + "b\nfooter: 'Week 6' \n";
    CHECK(read(numberedCopies("k%1: 1\n", 100) + padded).slides.at(0).directives ==
          markdown::Directives{{"marp", "true"}, {"footer", "Week 6"}});
    CHECK(read("header: " + QString(2000, 'a') + '\n').slides.size() == 1);
    CHECK_THROWS_WITH(read("header: " + QString(2001, 'a') + '\n'),
                      Contains("Line 3: “header” may have at most 2000"));
}

TEST_CASE("Notes never come onto a slide because the text before them is hard to search",
          "[limits][markdown]") {
    const QString text = '$' + QString("a\\b").repeated(200'000) + "\n\n---\n# B\n<!-- secret -->\n";
    try {
        CHECK(markdown::documentOf(text, 9).slides.last().notes == "secret");
    } catch (const Error& refusal) { // How far PCRE gets depends on how it was built.
        CHECK_THAT(refusal.what(), Contains("too long to be read"));
    }
}

TEST_CASE("A line of characters without width ends all the same", "[limits][markdown]") {
    const Slide slide = MarkdownFolder().slideOf("# A\n" + QString(1000, QChar(0x200B)) + 'b');
    for (const QString& line : QString::fromStdString(writingOn(slide)).split('|'))
        CHECK(line.size() <= 400);
}

TEST_CASE("Pictures that are stacked in a table's cell give way as others do", "[limits][markdown]") {
    const MarkdownFolder folder;
    folder.addPicture("p.png", {8, 8}, Qt::red);
    const Slide slide =
        folder.slideOf("# A\n|a|\n|-|\n|" + QString("![w:100%](p.png)<br>").repeated(8) + "|\n");
    CHECK(slide.figure.frame.size() == slideSize);
    CHECK(picturesOn(slide).size() == 8);
}

} // namespace attnlab::test
