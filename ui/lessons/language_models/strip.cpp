#include "ui/lessons/language_models/strip.h"

#include "ui/figures/labels.h"
#include "ui/figures/layout/container.h"

namespace attnlab::lessons::language_models {
namespace {

struct StripPiece {
    QString name;
    double share = 0;
    QString working;
};

double stripWidth(const Metrics& metrics, QSizeF room) {
    return std::clamp(room.width(), metrics(300), metrics(980));
}

std::vector<StripPiece> piecesOf(const Prompt& prompt, const std::vector<Chance>& chances, double temperature,
                                 int named) {
    const Vector logits = prompt.logits();
    std::vector<StripPiece> pieces;
    double sum = 0;
    for (const Chance& chance : std::span(chances).first(std::min<std::size_t>(chances.size(), named))) {
        const Token token = prompt.token(chance.id);
        pieces.push_back({drawable(nameOf(token)), chance.probability,
                          i18n("%1: %2 = exp(%3 ÷ %4) ÷ %5, with its logit less the highest, the "
                               "temperature, and the sum over the strip",
                               quotedName(token), formatNumber(chance.probability, 3),
                               formatNumber(logits(chance.id) - logits(chances[0].id), 2),
                               formatNumber(temperature, 1), formatNumber(1 / chances[0].probability, 2))});
        sum += chance.probability;
    }
    if (const qsizetype others = std::ssize(chances) - named; others > 0)
        pieces.push_back(
            {i18n("%1 more", others), 1 - sum,
             i18n("%1 = 1 − %2, the coloured pieces", formatNumber(1 - sum, 3), formatNumber(sum, 3))});
    return pieces;
}

} // namespace

QColor colourOfRank(const Theme& theme, int rank) {
    return rank < colouredTokens ? accent(theme, rank) : theme.muted;
}

double sumOfFirst(const std::vector<Chance>& chances, std::size_t count) {
    double sum = 0;
    for (const Chance& chance : std::span(chances).first(count))
        sum += chance.probability;
    return sum;
}

Node stripOf(const Prompt& prompt, const std::vector<Chance>& chances, double temperature, int picked,
             int named) {
    const std::vector<StripPiece> pieces = piecesOf(prompt, chances, temperature, named);
    return leafOf(
        [](const Metrics& metrics, QSizeF room) {
            return Extent(stripWidth(metrics, room), std::max(50.0, metrics(70)));
        },
        [=](const Part& whole, const QRectF& box, const Metrics& metrics) {
            const Theme& theme = whole.theme();
            QRectF rest = box;
            for (int rank = 0; const StripPiece& piece : pieces) {
                const Part part = whole.sub("piece", rank);
                const QRectF place = takeLeft(rest, piece.share * box.width());
                const QColor colour = rank < named ? colourOfRank(theme, rank) : theme.muted;
                const bool solid = rank == picked && rank < named;
                const QColor fill = solid ? colour : theme.tint(colour, rank < named ? 0.26 : 0.14);
                ++rank;
                if (place.width() < 1)
                    continue;
                drawBox(part, place.adjusted(0, 0, place.width() > 4 ? -1.5 : 0, 0), {.fill = fill}, 3);
                part.add(Hotspot{
                    .area = place, .tip = piece.name, .working = [text = piece.working] { return text; }});
                const double room = place.width() - 3;
                const TextStyle name =
                    fitted({piece.name}, {metrics.text(wordSize::label), inkOn(fill), solid}, room);
                const QString share = formatPercent(piece.share);
                const TextStyle number = fitted({share}, {metrics.text(wordSize::label), name.colour}, room);
                const QPointF apart(0, box.height() / 5);
                if (textWidth(piece.name, name) > room)
                    continue;
                drawLabel(part.sub("name"), piece.name, place.center() - apart, name);
                if (textWidth(share, number) <= room)
                    drawLabel(part.sub("share"), share, place.center() + apart, number);
            }
        });
}

Node overStrip(const Node& label, double at) {
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const QSizeF size = label->measure(metrics, {0, 0}).size;
        const double width = std::max(stripWidth(metrics, room), size.width());
        return Seating{
            metrics,
            {{label, {0, 0}, {std::clamp(at * width - size.width() / 2, 0.0, width - size.width()), 0}}},
            {width, size.height()}};
    });
}

Table chanceTable(const Prompt& prompt, const std::vector<std::vector<Chance>>& lists,
                  const QStringList& names) {
    Table table{Matrix::Zero(std::ssize(lists), colouredTokens), names};
    for (int row = 0; row < table.rows(); ++row) {
        for (int rank = 0; rank < std::min<int>(colouredTokens, std::ssize(lists[row])); ++rank) {
            table.values(row, rank) = static_cast<float>(lists[row][rank].probability);
            if (rank == table.columnLabels.size())
                table.columnLabels << labelOf(prompt.token(lists[row][rank].id));
        }
    }
    table.values.conservativeResize(Eigen::NoChange, table.columnLabels.size());
    return table;
}

} // namespace attnlab::lessons::language_models
