#include "ui/explore/lens/lens_view.h"

#include "ui/explore/arrange.h"
#include "ui/explore/lens/controls.h"
#include "ui/explore/lens/lens_grid.h"
#include "ui/explore/wording.h"

namespace attnlab::explore {
namespace lens {
namespace {

/// An export of more positions has colours only.
constexpr int mostWritten = 48;
/// A slide grows to hold this many side by side.
constexpr int widestExport = 12;
constexpr double bandGap = 20;

/// A word mostly follows a space, which is part of its token.
std::optional<int> followedToken(const Tokenizer& tokenizer, const QString& typed) {
    QString word = typed.trimmed();
    if (word.isEmpty())
        return std::nullopt;
    bool isId = false;
    if (const int id = word.mid(1).toInt(&isId); isId && word.startsWith('#')) {
        if (id < 0 || id >= tokenizer.size())
            throw Unavailable(Error("There is no token %1 in a vocabulary of %2.", id, tokenizer.size()));
        return id;
    }
    if (word.size() > 1 && word.startsWith(u'·'))
        word.remove(0, 1);
    for (const QString& spelling : {QString(' ' + word), word})
        if (const std::vector<Token> tokens = tokenizer.encode(spelling.toStdString());
            tokens.size() == 1 && !tokens[0].unknown)
            return tokens[0].id;
    QStringList pieces;
    for (const Token& token : tokenizer.encode(word.toStdString()))
        if (!token.unknown && pieces.size() < 6)
            pieces << QString("%1 (#%2)").arg(labelOf(token), asText(token.id));
    if (pieces.size() < 2)
        throw Unavailable(Error("The model has no token for %1.", inQuotes(word)));
    throw Unavailable(
        Error("%1 is several tokens. Follow one of them: %2.", inQuotes(word), pieces.join(", ")));
}

/// A mask if there is one, or else the last token that was given.
int firstPosition(const Trace& trace, Kind kind) {
    const std::vector<Token>& tokens = trace.queries(kind);
    if (kind == Kind::Decoder)
        return trace.promptLength() - 1;
    const auto mask = std::ranges::find(tokens, trace.model()->info().maskToken, &Token::text);
    return mask == tokens.end() ? static_cast<int>(tokens.size()) / 2
                                : static_cast<int>(mask - tokens.begin());
}

/// Whole pages, so that a step along the text mostly needs nothing new read.
Span pageAround(const Scene& scene, int position, int total, int room) {
    const int count = std::min(total, room);
    const Span clicked{std::clamp(controls::firstInView.in(scene).value_or(total), 0, total - count), count};
    return clicked.contains(position) ? clicked
                                      : Span{std::min(position / count * count, total - count), count};
}

QString captionAt(const Grid& grid, int position) {
    const int top = grid.depths() - 1;
    const LensReading& last = grid.at(top, position);
    const QString place = inQuotes(labelOf(grid.tokens()[position]), 14),
                  token = inQuotes(grid.labelOfToken(last.id), 14);
    if (grid.followed)
        return i18n(
            "At %1, the token %2 goes from rank %3 at the embeddings to rank %4 after the last layer. "
            "Rank 1 is the likeliest.",
            place, token, grid.at(0, position).rank, last.rank);
    int settled = top;
    while (settled > 0 && grid.at(settled - 1, position).id == last.id)
        --settled;
    const QString reading = i18n("Each layer’s vectors are read as if it were the last.");
    const QString gap = language() == Language::Chinese ? "" : " ";
    return reading + gap +
           (settled == 0
                ? i18n("At %1, the final answer %2 leads from the embeddings on.", place, token)
                : i18n("At %1, the final answer %2 leads from layer %3 on.", place, token, settled - 1));
}

void drawColoursOnly(Page& page, const QRectF& area, const Grid& grid) {
    Table table = grid.probabilities();
    table.values.colwise().reverseInPlace();
    std::ranges::reverse(table.rowLabels);
    drawHeatmap(page, area, table,
                {.scale = ColourScale{},
                 .maxCell = 40,
                 .colourBar = false,
                 .numbers = false,
                 .overflow = HeatmapOptions::Overflow::Thin});
}

void draw(Page& page) {
    const Subject subject = openSubject(page, {.needsAttention = false});
    const TracePtr& trace = subject.trace;
    page.setTitle(i18n("The logit lens"));
    const std::optional<Kind> kind = lensStack(*trace);
    if (!kind)
        throw Unavailable(
            Error("The logit lens needs a Transformer with an output layer that predicts words."));
    const std::vector<Token>& tokens = trace->queries(*kind);
    const int total = static_cast<int>(tokens.size()), depths = trace->layers(*kind) + 1;
    const int position =
        page.control(controls::position,
                     {.high = total - 1,
                      .initial = firstPosition(*trace, *kind),
                      .resettable = false,
                      .readout = [&](double at) { return elided(labelOf(tokens[qRound(at)]), {}, 120); }});
    const int depth = page.control(
        controls::depth,
        {.high = depths - 1, .initial = depths - 1, .resettable = false, .readout = [](double at) {
             return depthName(qRound(at));
         }});
    const std::optional<int> followed =
        followedToken(trace->model()->targetTokenizer(), page.control(controls::token));

    // On screen, only the positions in view go through the output layer. An export has them all.
    const bool onScreen = page.setup().onScreen;
    const CellShape shape(depths, tokens);
    const double room = page.stage().width() - namesWidth;
    const double margin = onScreen && total * shape.least.width() > room ? laterWidth : 0;
    const int fitting = std::max(1, static_cast<int>((room - margin) / shape.least.width()));
    const int across = onScreen || page.isNarrow() ? fitting : std::max(fitting, widestExport);
    const std::optional<Pin>& pin = page.scene().pin;
    const bool inspects = pin && pin->source == 1 && pin->cell.site == Site{*kind, Stage::Probabilities};
    const double leastBand = depths * shape.least.height() + tokensHeight + bandGap;
    const int inView =
        across * (inspects ? 1 : std::max(1, static_cast<int>((page.stage().height() - 10) / leastBand)));
    const Grid grid = Grid::read(
        page, trace, onScreen ? pageAround(page.scene(), position, total, inView) : Span{0, total}, followed);
    if (followed)
        page.setTitle(i18n("The logit lens: the rank and probability of %1",
                           inQuotes(grid.labelOfToken(*followed), 14)));
    page.setCaption(captionAt(grid, position));
    page.setNumbers(grid.numbers());
    page.setLegend({});
    page.addFootnote(*kind == Kind::Encoder ? i18n("each column predicts its own token")
                                            : i18n("each column predicts the next token"));
    if (grid.positions.count < total)
        page.addFootnote(
            i18n("positions %1 to %2 of %3", grid.positions.first, grid.positions.last(), total));

    // The inspector follows the sliders, so it always shows the framed cell.
    std::optional<Pin> inspected;
    if (inspects)
        inspected = Pin{page.sourceOf(lensAt(*trace, depth), "lens"),
                        {pin->cell.site, position, grid.at(depth, position).id}};

    const bool written = onScreen || total <= mostWritten;
    const int bands = written ? (grid.positions.count + across - 1) / across : 1;
    const double height = bands * (leastBand + 2 * depths) + (written ? 0 : 100);
    const int perBand = (grid.positions.count + bands - 1) / bands;
    const double width = written ? namesWidth + perBand * shape.least.width() : 0;
    QRectF area =
        arrange(page, subject, {.least = {width, height}, .columnHeight = height, .inspected = inspected});
    if (!written)
        return drawColoursOnly(page, area, grid);

    takeRight(area, margin);
    const double bandHeight = (area.height() - bandGap * (bands - 1)) / bands;
    const Span shown = Span::around(
        depth, depths, std::max(1, static_cast<int>((bandHeight - tokensHeight) / shape.least.height())));
    if (shown.count < depths)
        page.addFootnote(i18n("%1 to %2", depthName(shown.first), depthName(shown.last())));
    for (int first = grid.positions.first; first < grid.positions.end(); first += perBand) {
        drawGrid(page, takeTop(area, bandHeight), grid,
                 {first, std::min(perBand, grid.positions.end() - first)}, shown,
                 inspected ? std::optional(QPoint(position, depth)) : std::nullopt);
        takeTop(area, bandGap);
    }
}

} // namespace
} // namespace lens

void lensView(Page& page) {
    lens::draw(page);
}

} // namespace attnlab::explore
