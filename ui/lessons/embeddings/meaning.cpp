// What makes two words similar, and why one-hot rows can't say.

#include "core/math/embedding.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/word_vectors.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::embeddings {
namespace {

constexpr int typicalCount = 20;

/// How typical each neighbour is of a word: its share of the word's neighbours, times their positive PMI.
Vector typicality(const WordVectors& known, const Vector& counts) {
    const auto shares = counts.array() / std::max(counts.sum(), 1.0F);
    return shares * (shares * known.totals.sum() / known.totals.array().max(1)).max(1).log();
}

/// A word's most typical neighbours, best first, leaving out the two words that are compared.
std::vector<int> typicalNeighbours(const WordVectors& known, const Vector& counts, const int (&compared)[2]) {
    Vector scores = typicality(known, counts);
    scores(compared).setZero();
    std::vector<int> order = ranked(scores);
    order.resize(std::min<Eigen::Index>(typicalCount, (scores.array() > 0).count()));
    return order;
}

struct Company {
    std::vector<int> shown; ///< Some of the first word's alone, then some of both, then the second's.
    int shared = 0;
    int sharedShown = 0;
};

Company companyOf(const std::vector<int>& first, const std::vector<int>& second) {
    constexpr int lines = 11;
    constexpr int mostShared = 7;
    const auto pick = [](const std::vector<int>& from, const std::vector<int>& other, bool inOther) {
        std::vector<int> picked = from;
        std::erase_if(picked, [&](int word) { return (std::ranges::count(other, word) > 0) != inOther; });
        return picked;
    };
    const std::vector<int> both = pick(first, second, true);
    Company company{.shared = static_cast<int>(both.size())};
    const auto show = [&](const std::vector<int>& words, int count) {
        std::copy_n(words.begin(), std::min<std::size_t>(count, words.size()),
                    std::back_inserter(company.shown));
    };
    const int middle = std::min(company.shared, mostShared);
    company.sharedShown = middle;
    show(pick(first, second, false), (lines - middle) / 2);
    show(both, middle);
    show(pick(second, first, false), (lines - middle) / 2);
    return company;
}

void drawCorner(const Part& part, QPointF origin, QPointF tip, QPointF label, const QString& word,
                const QColor& colour) {
    drawArrow(part, {origin, origin + 1.2 * (tip - origin)},
              {.stroke = mix(part.theme().rule, part.theme().muted, 0.5)});
    drawLine(part, {origin, tip}, {.stroke = colour, .width = 4});
    drawCircle(part, tip, 10, {.fill = colour});
    drawLabel(part, word, tip + label, {32, colour, true});
}

} // namespace

void similarity(Page& page) {
    const Theme& theme = page.theme();
    const WordVectors& known = wordVectors(page);
    const std::vector<int> chosen =
        chooseWords(page, known, "words", i18n("Words"),
                    known.language == "zh" ? "猫 狗 红 蓝 三 五" : "cat dog red blue monday friday", 2, 9);
    QStringList labels;
    for (const int word : chosen)
        labels << known.words[word];
    const Table tables[] = {
        {cosineSimilarities(oneHot(chosen, static_cast<int>(known.words.size()))), labels, labels},
        {cosineSimilarities(known.vectors(chosen, Eigen::all)), labels, labels}};
    const QStringList names{i18n("One-hot: %1 numbers a word", known.words.size()),
                            i18n("Embeddings: %1 numbers a word", known.vectors.cols())};
    Matrix others = tables[1].values;
    others.diagonal().setConstant(-2);
    int row = 0;
    int column = 0;
    const float closest = others.maxCoeff(&row, &column);

    QRectF area = page.stage();
    drawFormula(page.part("formula"), R"(\text{cos}(a, b) = a · b\,/\,(‖a‖\,‖b‖))",
                takeBottom(area, 48).center(), {30});
    QList<QRectF> halves = splitColumns(area, {1, 1}, 40);
    for (const int side : {0, 1}) {
        const QRectF heading = takeTop(halves[side], 44);
        const HeatmapLayout layout = drawHeatmap(page.part("cosines", side), halves[side], tables[side],
                                                 {.scale = ColourScale::signedUpTo(1),
                                                  .maxCell = 90,
                                                  .stretch = 1.25,
                                                  .colourBar = false,
                                                  .decimals = side == 0 ? 0 : 2});
        drawLabel(page.part("heading", side), names[side], {layout.cells.center().x(), heading.center().y()},
                  {textSize::token, {}, true});
        drawBox(page.part("closest", side),
                grown(layout.cell(std::min(row, column), std::max(row, column)), 1),
                {.stroke = theme.text, .width = 3}, 4);
    }

    page.setNumbers(tables[1]);
    page.setLegend(ColourScale::signedUpTo(1));
    page.setCaption(i18n("As one-hot rows, every two different words have cosine 0. As embeddings, some are "
                         "more alike than others: the closest here are %1 and %2, at %3.",
                         inQuotes(labels[std::min(row, column)], 14),
                         inQuotes(labels[std::max(row, column)], 14), formatNumber(closest, 2)));
    page.setNotes(
        i18n("The cosine measures whether two vectors point the same way: 1 for the same direction, 0 for a "
             "right angle. One-hot rows are all at right angles, whatever the words. An embedding is a "
             "short, dense vector, and there is room in it for words to share directions. What a model "
             "learns about one word then carries over to those near it. Nobody told these vectors which "
             "words belong together; the step on neighbours shows where that comes from."));
}

void contexts(Page& page) {
    const Theme& theme = page.theme();
    const WordVectors& known = wordVectors(page);
    const bool chinese = known.language == "zh";
    const int words[] = {
        chooseWords(page, known, "first", i18n("First word"), chinese ? "茶" : "coffee", 1, 1)[0],
        chooseWords(page, known, "second", i18n("Second word"), chinese ? "酒" : "tea", 1, 1)[0]};
    const Vector counts[] = {known.neighbourCounts(words[0]), known.neighbourCounts(words[1])};
    const std::vector<int> typical[] = {typicalNeighbours(known, counts[0], words),
                                        typicalNeighbours(known, counts[1], words)};
    const Company company = companyOf(typical[0], typical[1]);
    const std::vector<int>& neighbours = company.shown;
    const Slots lines = Slots::fit(120, 612, static_cast<int>(neighbours.size()), 30, 46);
    const QColor colours[] = {theme.weight, theme.query};
    const ColourScale scale = ColourScale::signedFor(known.vectors(words, Eigen::all));
    Table table{Matrix(lines.total, 2), {}, {known.words[words[0]], known.words[words[1]]}};
    for (const int line : lines.indices()) {
        table.rowLabels << known.words[neighbours[line]];
        table.values.row(line) << counts[0][neighbours[line]], counts[1][neighbours[line]];
        const bool shared = std::ranges::count(typical[0], neighbours[line]) > 0 &&
                            std::ranges::count(typical[1], neighbours[line]) > 0;
        drawChip(page.part("neighbour", neighbours[line]),
                 rectAround({640, lines.centre(line)}, 150, lines.pitch - 7), table.rowLabels[line],
                 {shared ? theme.key : QColor(), 24});
    }
    drawLabel(page.part("heading"), i18n("times seen within two places"), {640, 96},
              {textSize::label, theme.muted});
    for (const int side : {0, 1}) {
        const double outwards = side == 0 ? -1 : 1;
        const Part part = page.part("word", side);
        const QRectF chip = rectAround({640 + 510 * outwards, lines.middle()}, 180, 110);
        const double perCount = 96 / std::max(table.values.col(side).sum(), 1.0F);
        double y = chip.center().y() - 48;
        for (const int line : lines.indices()) {
            const double count = table.values(line, side);
            drawLabel(part.sub("count", line), formatNumber(count, 0),
                      {640 + 86 * outwards, lines.centre(line)},
                      {textSize::label, count > 0 ? colours[side] : theme.muted, count > 0},
                      side == 0 ? Qt::AlignRight : Qt::AlignLeft);
            if (count > 0)
                drawRibbon(part.sub("ribbon", line), {640 + 418 * outwards, y + count * perCount / 2},
                           {640 + 150 * outwards, lines.centre(line)},
                           std::min(count * perCount, lines.pitch - 4), colours[side], Qt::Horizontal);
            y += count * perCount;
        }
        drawChip(part.sub("chip"), chip, table.columnLabels[side], {colours[side], 40, true});
        const QRectF strip = rectAround(bottomOf(chip, 66), chip.width(), 40);
        drawArrow(part.sub("learn"), {bottomOf(chip, 4), topOf(strip, 4)}, {.stroke = colours[side]});
        drawStrip(part.sub("vector"), strip, Table{known.vectors.row(words[side])}, 0,
                  {colours[side], scale, 16});
        drawLabel(part.sub("vector"), i18n("its vector"), bottomOf(strip, 20),
                  {textSize::label, theme.muted});
    }

    page.setNumbers(table);
    page.setLegend(scale);
    noteStrips(page, 16, known.vectors.cols());
    page.setCaption(i18n("Of their %4 most typical neighbours, %1 and %2 share %3 (%6 drawn, in green). The "
                         "vectors made from such counts have cosine %5. Try an unrelated word.",
                         inQuotes(table.columnLabels[0], 14), inQuotes(table.columnLabels[1], 14),
                         company.shared, typicalCount,
                         formatNumber(cosine(known.vectors.row(words[0]), known.vectors.row(words[1])), 2),
                         company.sharedShown));
    page.setNotes(
        i18n("This is the distributional hypothesis: a word’s meaning shows in the company it keeps. We "
             "counted the words within two places of each word, scored each count by how far it exceeds "
             "chance (positive pointwise mutual information), and compressed the scores to 64 numbers with "
             "an SVD. Word2vec reaches similar vectors by predicting neighbours. The figure picks the "
             "neighbours most typical of both words, and of each alone; the cosine rests on all of them. "
             "Opposites such as hot and cold also come out similar."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const WordVectors& known = wordVectors(page);
    const std::vector<int> words = knownWords(known, known.language == "zh" ? "猫 狗 吃" : "cat dog eat");
    const Matrix rows = oneHot(words, static_cast<int>(known.words.size()));
    const Matrix learned = known.vectors(words, Eigen::all);
    const auto apart = [](const Matrix& vectors, int other) {
        return formatNumber((vectors.row(0) - vectors.row(other)).norm(), 2);
    };
    const bool revealed =
        page.ask(i18n("Each word has an axis of its own, and stands one unit out along it. Which of the two "
                      "dashed lines is shorter?"),
                 i18n("Neither: both are √2, like any two one-hot rows. Only the learned vectors tell them "
                      "apart: there “cat” is %1 from “dog” and %2 from “eat”.",
                      apart(learned, 1), apart(learned, 2)));

    const QPointF origin(930, 410);
    const QPointF tips[] = {{930, 150}, {1155, 540}, {705, 540}};
    const QPointF labels[] = {{56, -14}, {26, -44}, {-26, -44}};
    const QColor colours[] = {theme.weight, theme.key, theme.query};
    QPainterPath face;
    face.addPolygon(QPolygonF({tips[0], tips[1], tips[2]}));
    page.part("face").add(PathMark{face, {.fill = withAlpha(theme.weight, 0.06)}});
    for (const int i : {0, 1, 2}) {
        const Part part = page.part("word", i);
        const double y = 170 + 84 * i;
        drawChip(part.sub("chip"), rectAround({100, y}, 110, 60), known.words[words[i]], {colours[i], 30});
        for (const int column : {0, 1, 2}) {
            const QRectF cell = rectAround({250 + 120.0 * column, y}, 64, 60);
            const bool hot = rows(i, words[column]) == 1;
            drawBox(part.sub("cell", column), cell,
                    {hot ? colours[i] : theme.panel, hot ? colours[i] : theme.rule}, 5);
            drawLabel(part.sub("cell", column), hot ? "1" : "0", cell.center(),
                      {28, hot ? inkOn(colours[i]) : theme.muted, hot});
            drawLabel(part.sub("gap", column), "…", leftOf(cell, 28), {textSize::token, theme.muted});
        }
        if (i == 0)
            continue;
        const double outwards = i == 1 ? 1 : -1;
        drawLine(part.sub("distance"), {tips[0], tips[i]},
                 {.stroke = colours[i], .width = 3, .dashed = true});
        drawFormula(part.sub("length"), revealed ? R"(\sqrt{2})" : "?",
                    (tips[0] + tips[i]) / 2 + QPointF(52 * outwards, -20), {48, colours[i]});
    }
    for (const int i : {0, 1, 2})
        drawCorner(page.part("axis", i), origin, tips[i], labels[i], known.words[words[i]], colours[i]);
    drawFormula(page.part("formula"),
                revealed ? R"(‖a - b‖ = \sqrt{1^2 + 1^2} = \sqrt{2})"
                         : R"(‖a - b‖ = \sqrt{\sum_i (a_i - b_i)^2})",
                {290, 490}, {38});
    page.addFootnote(i18n("3 of %1 axes drawn", known.words.size()));
    page.setNotes(i18n("Two one-hot rows differ in exactly two columns, by 1 in each, so their distance is "
                       "always √2. The words sit at the corners of a shape whose edges are all equal: the "
                       "geometry holds no knowledge at all. The learned vectors here have length 1 too, so "
                       "their distances can be compared with √2, which is 1.41."));
}

} // namespace attnlab::lessons::embeddings
