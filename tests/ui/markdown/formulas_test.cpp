#include "tests/ui/support/scenes.h"
#include "ui/formulas/formula.h"
#include "ui/formulas/symbols.h"

namespace attnlab::test {
namespace {

/// Where each glyph or line of a formula is, at 100 units to the em.
QList<QRectF> inkOf(const QString& tex, bool displayed = true) {
    QList<QRectF> boxes;
    for (const Typeset::Stroke& stroke : typesetLatex(tex, displayed, 100, Qt::black).strokes)
        boxes << stroke.path.boundingRect();
    return boxes;
}

} // namespace

TEST_CASE("A formula's parts stand where TeX puts them", "[markdown]") {
    const QList<QRectF> fraction = inkOf("\\frac{a}{b}");
    REQUIRE(fraction.size() == 3);
    CHECK(fraction[0].bottom() < fraction[1].top());
    CHECK(fraction[1].bottom() < fraction[2].top());

    const QList<QRectF> scripts = inkOf("x_i^2");
    CHECK(scripts[1].bottom() < scripts[2].top());
    CHECK(scripts[1].left() > scripts[0].center().x());

    CHECK(inkOf("\\sum_j")[1].top() > inkOf("\\sum_j")[0].bottom());
    CHECK(inkOf("\\sum_j", false)[1].center().x() > inkOf("\\sum_j", false)[0].right());

    const QList<QRectF> matrix = inkOf("\\begin{pmatrix} 1 & 1 \\\\ 1 & 1 \\end{pmatrix}");
    REQUIRE(matrix.size() == 6);
    CHECK(matrix[1].left() == Approx(matrix[3].left()));
    CHECK(matrix[3].top() == Approx(matrix[4].top()));
    CHECK((matrix[0].top() < matrix[1].top() && matrix[5].bottom() > matrix[4].bottom()));

    const QList<QRectF> aligned = inkOf("\\begin{aligned} a &= b \\\\ cde &= f \\end{aligned}");
    CHECK(aligned[1].left() == Approx(aligned[6].left()));
    // A sign is closer to its number than a difference's.
    CHECK(inkOf("-1")[1].left() - inkOf("-1")[0].right() <
          inkOf("2-1")[2].left() - inkOf("2-1")[1].right() - 20);
}

TEST_CASE("A formula's alphabets are Unicode's", "[markdown]") {
    using formulas::Alphabet;
    CHECK(formulas::inAlphabet("Ahxα1", Alphabet::Italic).toStdString() == "𝐴ℎ𝑥𝛼1");
    CHECK(formulas::inAlphabet("Wx1Σ", Alphabet::Bold).toStdString() == "𝐖𝐱𝟏𝚺");
    CHECK(formulas::inAlphabet("RE1", Alphabet::Blackboard).toStdString() == "ℝ𝔼𝟙");
    CHECK(formulas::inAlphabet("LO", Alphabet::Script).toStdString() == "ℒ𝒪");
}

TEST_CASE("Any beginning of a formula is set or refused, as it is while it is typed", "[markdown]") {
    const QString tex =
        R"(\underbrace{\hat y'}_{\text{a $b$}}\left\{\sqrt[3]{x}\middle|\big(\color{red}\right.)"
        R"(\begin{array}{lr}1&\not=\\[2pt]\xrightarrow[a]{b}\end{array}\operatorname*{f}\limits_i)";
    CHECK_NOTHROW(inkOf(tex));
    for (qsizetype size = 0; size < tex.size(); ++size) {
        try {
            inkOf(tex.left(size));
        } catch (const Error& failure) {
            CHECK_THAT(failure.what(), Catch::StartsWith("Line 1: "));
        }
    }
}

} // namespace attnlab::test
