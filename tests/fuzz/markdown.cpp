#include "core/io/files.h"
#include "tests/fuzz/target.h"
#include "ui/course/lecture_file.h"
#include "ui/course/markdown_lecture.h"
#include "ui/course/own_words.h"
#include "ui/formulas/formula.h"
#include "ui/markdown/blocks.h"
#include "ui/own/slide.h"

#include <cmath>

namespace attnlab::fuzz {
namespace {

const std::string& dotPicture() {
    static const std::string bytes = readFile("tests/fixtures/pictures/palette.png");
    return bytes;
}

/// The reader marks its formulas and pictures with two noncharacters.
void requireNoStandIn(const QString& words) {
    require(!words.contains(QChar(0xFDD0)) && !words.contains(QChar(0xFDD1)), "no stand-in is shown");
}

void runMarkdown(std::string_view input) {
    const std::filesystem::path folder =
        asFolder(packedFile("p.png", dotPicture()) + packedFile("talk.md", input), {"p.png", "talk.md"});
    const Lecture read = readMarkdownLecture(nameOfFile(folder / "talk.md"));
    const QString saved = nameOfFile(folder / "talk.attnlab");
    const Lecture again = mustWork([&] {
        writeLecture(read, saved);
        return readLecture(saved);
    });
    require(again.slides == read.slides, "a saved lecture reads back");
    for (const LectureSlide& one : read.slides)
        mustWork([&] { return one.scene(); });
}

/// On screen a fault is a notice, so every input is laid out.
void runSlide(std::string_view input) {
    const QString words = textOfBytes(input);
    accepts([&] { requireNoStandIn(markdown::plainText(markdown::spansIn(markdown::blocksOf(words)))); });
    const QString stored = QByteArray::fromStdString(dotPicture()).toBase64();
    const Slide shown = mustWork([&] {
        return own::slideOf(ownScene({}, words, {{"p.png", stored}}), {.onScreen = true}, {});
    });
    const QRectF& frame = shown.figure.frame;
    require(frame.height() <= slideSize.height() + 100.0 * static_cast<double>(input.size()),
            "a slide grows no faster than its text");
    for (const Mark& mark : shown.figure.marks) {
        const QRectF bounds = boundsOf(mark.shape);
        require(std::isfinite(bounds.right()) && std::isfinite(bounds.bottom()), "every mark has a place");
    }
}

Inputs slideSeeds() {
    Inputs seeds;
    for (const std::string& file : filesIn("tests/fuzz/seeds/markdown"))
        for (const QString& part : textOfBytes(file).split("\n---\n"))
            seeds.push_back(part.toStdString());
    return seeds;
}

void requireFinite(const Typeset& set) {
    require(std::isfinite(set.width + set.ascent + set.descent), "a formula has a size");
}

void runFormula(std::string_view input) {
    const QString tex = textOfBytes(input);
    // The program's own formulas are short, and a fault in one is the programmer's.
    try {
        requireFinite(typeset(tex.left(80), 30, Qt::black, lightTheme()));
    } catch (const std::logic_error&) {
    }
    const bool displayed = input.size() % 2 == 0;
    const Typeset small = typesetLatex(tex, displayed, 20, Qt::black);
    const Typeset large = mustWork([&] { return typesetLatex(tex, displayed, 40, Qt::black); });
    requireFinite(small);
    require(large.strokes.size() == small.strokes.size() &&
                std::abs(large.width - 2 * small.width) <= 1 + 0.01 * std::abs(large.width),
            "twice the size is twice as wide");
}

} // namespace

const Target markdownFile{"markdown", runMarkdown, [] { return filesIn("tests/fuzz/seeds/markdown"); }};
const Target ownSlide{"slide", runSlide, slideSeeds};
const Target formula{"formula", runFormula, [] { return linesOfFile("tests/fuzz/seeds/formulas.txt"); }};

} // namespace attnlab::fuzz
