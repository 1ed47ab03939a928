#include "ui/lessons/cost/example.h"

#include "core/trace/analysis.h"
#include "ui/lessons/common/numbers.h"
#include "ui/library/library.h"
#include "ui/library/models.h"

#include <cmath>

namespace attnlab::lessons::cost {
namespace {

Example runOpening(Page& page, const QString& text) {
    constexpr int lettersRead = 400;
    const ModelPtr checkpoint = openCheckpoint(page);
    const ModelPtr model = checkpoint ? checkpoint : openModel("tiny-gpt", page.stop());
    const QString opening = text.trimmed().left(lettersRead);
    const bool spaced = opening.isEmpty() || opening.back().unicode() < 0x2E80;
    const std::string repeated = QStringList(exampleLength, opening).join(spaced ? " " : "").toStdString();
    const bool translates = model->info().encoderLayers > 0;
    const std::vector<int> ids =
        translates ? idsOf(model->targetTokenizer().encode(repeated), exampleLength - 1)
                   : idsOf(model->sourceTokenizer().encodeInput(repeated, {}), exampleLength);
    if (opening.isEmpty() || std::ssize(ids) < exampleLength - (translates ? 1 : 0))
        throw Error("The text is empty: there is nothing for %1 to read.", model->info().name);
    const Request request =
        translates ? Request{.text = opening.toStdString(), .targetIds = ids} : Request{.sourceIds = ids};
    const TracePtr trace = page.run(model, request);
    page.sourceOf(trace);
    std::vector<Token> words = trace->queries(Kind::Decoder);
    std::ranges::transform(words, words.begin(), withoutSpaceMark);
    return {model, trace, words};
}

std::vector<FoldedTile> tilesOf(const Trace& trace, Head head) {
    return foldTiles(trace.row(siteOf(head, Stage::Scores), lastRow).cast<double>(),
                     trace.matrix(siteOf(head, Stage::Value)).cast<double>(), tileSize);
}

double cents(double number) {
    return std::round(100 * number);
}

/// The weighted sum in hundredths, as a student gets it from the rounded numbers.
double centsByHand(const PreciseMatrix& weights, const PreciseMatrix& values) {
    return std::round(weights.unaryExpr(&cents).cwiseProduct(values.unaryExpr(&cents)).sum() / 100);
}

/// In how many places a student who carries this blend from tile to tile would get another last digit.
int roundingSlips(const std::vector<FoldedTile>& tiles, const PreciseMatrix& values) {
    const PreciseMatrix first = values.leftCols(tileSize), second = values.rightCols(tileSize);
    const double shrink = tiles[1].shrink, before = tiles[0].powers.cwiseProduct(first).sum(),
                 added = tiles[1].powers.cwiseProduct(second).sum();
    const bool agrees[] = {centsByHand(tiles[0].powers, first) == cents(before),
                           centsByHand(tiles[1].powers, second) == cents(added),
                           std::round(cents(before) * cents(shrink) / 100) == cents(before * shrink),
                           cents(before * shrink) + cents(added) == cents(before * shrink + added)};
    return static_cast<int>(std::ranges::count(agrees, false));
}

/// The second tile should raise the maximum, so that the first is seen to shrink, and all should be legible.
Head tellingHead(const Trace& trace) {
    const auto merit = [&](Head head) {
        const std::vector<FoldedTile> tiles = tilesOf(trace, head);
        const double faintest = std::min(tiles[0].powers.minCoeff(), tiles[1].powers.minCoeff());
        return std::min(faintest, 0.1) * 4 - std::abs(tiles[1].shrink - 0.45) -
               0.02 * std::abs(tiles[1].largest) - (tiles[1].shrink > 0.95 || tiles[1].shrink < 0.1 ? 1 : 0) -
               0.6 * roundingSlips(tiles, PreciseMatrix::Ones(1, exampleLength)) +
               (addsUpToOne(trace.row(siteOf(head, Stage::Weights), lastRow)) ? 0.15 : 0);
    };
    return std::ranges::max(headsOf(trace, Kind::Decoder), {}, merit);
}

} // namespace

QString fixedExample(const Page& page) {
    return page.pack().source == "zh" ? "他说他现在很想去学校。" : "I have got a nice new car.";
}

Example runExample(Page& page) {
    const bool untouched = page.scene().text == page.pack().examples.first();
    const Example example = runOpening(page, untouched ? fixedExample(page) : page.scene().text);
    page.addFootnote(untouched ? i18n("a fixed example") : i18n("the text, cut or repeated to 8 tokens"));
    return example;
}

ModelInfo shapeShown(Page& page) {
    return runOpening(page, fixedExample(page)).model->info();
}

Token withoutSpaceMark(Token word) {
    if (const QString label = asText(word.text); !word.continues && label.size() > 1 && label[0] == u'·')
        word.text = label.mid(1).toStdString();
    return word;
}

QString shortNameOf(const ModelInfo& model) {
    return elided(asText(model.name).section('/', -1, -1, QString::SectionSkipEmpty), {wordSize::label}, 260);
}

bool addsUpToOne(const Vector& weights) {
    return weights.cast<double>().unaryExpr(&cents).sum() == 100;
}

TiledRow tiledRow(Page& page, const Example& example) {
    const Head head = remembered(keyOf(example.trace), [&] { return tellingHead(*example.trace); });
    const auto table = [&](Stage stage) { return page.table(example.trace, siteOf(head, stage)); };
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    page.addFootnote(i18n("numbers are rounded"));
    TiledRow row{table(Stage::Scores), table(Stage::Value), table(Stage::HeadOutput),
                 tilesOf(*example.trace, head)};
    // A column to which both tiles add something, and whose answer can be checked by hand.
    const FoldedTile& last = row.tiles.back();
    Vector merits(row.values.columns());
    for (; row.column < merits.size(); ++row.column) {
        const PreciseMatrix values = row.values.values.col(row.column).transpose().cast<double>();
        const double output = cents(last.output()(row.column));
        const int slips = roundingSlips(row.tiles, values) +
                          (cents(cents(last.blend(row.column)) / cents(last.sum)) != output ? 1 : 0);
        merits(row.column) =
            static_cast<float>(std::min({std::abs(row.terms(0).sum()), row.terms(1).sum(), 0.9}) - 2 * slips);
    }
    row.column = largestAt(merits);
    return row;
}

PreciseMatrix TiledRow::terms(int tile) const {
    const auto own = values.values.col(column).segment(Eigen::Index{tile} * tileSize, tileSize);
    return tiles[tile].powers.cwiseProduct(own.transpose().cast<double>());
}

} // namespace attnlab::lessons::cost
