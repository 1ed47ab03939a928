// Sentences as one block of numbers.

#include "ui/figures/layout/container.h"
#include "ui/lessons/embeddings/controls.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/sentence.h"

#include <numeric>

namespace attnlab::lessons::embeddings {
namespace {

struct Place {
    QString label;
    bool padding = false;
    bool lit = false;
};

/// Tokens on its face, and their embeddings running back from them.
class SolidBlock final : public Element {
public:
    SolidBlock(std::vector<std::vector<Place>> places, int length, int depth)
        : places_(std::move(places)), length_(length), depth_(depth) {}

private:
    static QPointF recession(const Metrics& metrics) {
        return metrics.narrow ? QPointF(50, -60) : QPointF(130, -120);
    }
    static QMarginsF margins(const Metrics& metrics) {
        return {metrics.narrow ? 34.0 : 140.0, 44 - recession(metrics).y(), recession(metrics).x() + 2, 62};
    }
    int rows() const { return static_cast<int>(places_.size()); }
    int columns() const { return static_cast<int>(places_[0].size()); }

    Extent extentIn(const Metrics& metrics, QSizeF room) override {
        const QSizeF face = room.shrunkBy(margins(metrics));
        return QSizeF(std::clamp(face.width(), 20.0 * columns(), 120.0 * columns()),
                      std::clamp(face.height(), (metrics.narrow ? 84.0 : 60.0) * rows(), 96.0 * rows()))
            .grownBy(margins(metrics));
    }

    /// The side of one embedding, from an edge of its token's cell.
    void drawSide(const Part& part, QPointF from, QPointF to, const Ink& ink) const {
        const QPointF back = recession(metrics());
        QPainterPath side;
        side.addPolygon(QPolygonF({from, to, to + back, from + back, from}));
        part.add(PathMark{side, ink});
    }

    /// Over the far end of the lit token's embedding.
    void nameEmbedding(const Part& part, const QRectF& cell, const QString& token) const {
        const TextStyle style{metrics().narrow ? textSize::smallest : wordSize::label, part.theme().weight,
                              true};
        const QString text =
            elided(i18n("embedding of %1: %2 numbers", inQuotes(token, 14), depth_), style, box().width());
        const double half = textWidth(text, style) / 2;
        const QPointF end = topOf(cell, 22) + recession(metrics());
        drawLabel(part, text,
                  {std::min(std::max(end.x(), box().left() + half), box().right() - half), end.y()}, style);
    }

    /// The size of the tokens, and the columns' edges. Columns are of one width unless that would turn words.
    std::pair<int, std::vector<double>> columnsIn(const QRectF& face) const {
        constexpr double margin = 7;
        std::vector<double> ems(columns());
        for (const std::vector<Place>& row : places_)
            for (int column = 0; column < columns(); ++column)
                ems[column] = std::max(ems[column], LineWidth(row[column].label).at(1));
        const double inner = face.width() - margin * columns();
        const double all = std::accumulate(ems.begin(), ems.end(), 0.0);
        const double even = inner / columns() / std::ranges::max(ems);
        const bool uneven = even < wordSize::note && inner / all >= textSize::smallest;
        std::vector<double> edges{face.left()};
        for (const double width : ems)
            edges.push_back(edges.back() + margin + inner * (uneven ? width / all : 1.0 / columns()));
        return {
            std::clamp(static_cast<int>(uneven ? inner / all : even), textSize::smallest, wordSize::token),
            edges};
    }

    static void drawToken(const Part& part, const QRectF& cell, const Place& place, int size) {
        const TextStyle style{size, place.padding ? part.theme().muted
                                    : place.lit   ? inkOn(part.theme().weight)
                                                  : QColor()};
        if (textWidth(place.label, style) <= cell.width() - 2) {
            drawLabel(part, place.label, cell.center(), style);
            return;
        }
        const QString text = elided(place.label, style, cell.height() - 6);
        drawRotatedLabel(part, text, cell.center() + QPointF(0, textWidth(text, style) / 2), -90, style);
    }

    void drawAxes(const Part& part, const QRectF& face) const {
        const Ink ink{.stroke = part.theme().text, .width = 2};
        const TextStyle number{wordSize::token, {}, true};
        const auto name = [&](const QString& text, int size, QPointF at) {
            drawLabel(part, asText(size), at, number, Qt::AlignRight);
            if (!metrics().narrow)
                drawLabel(part, text, at - QPointF(0, 32), {wordSize::label}, Qt::AlignRight);
        };
        const QPointF corner = face.topLeft() + QPointF(-10, -8);
        drawArrow(part, {corner + QPointF(0, 10), {corner.x(), face.bottom()}}, ink);
        name(i18n("batch size"), rows(), leftOf(face, 18) + QPointF(0, 16));
        drawArrow(part, {corner, corner + recession(metrics())}, ink);
        name(i18n("dimension"), depth_,
             corner + recession(metrics()) * (metrics().narrow ? 0.85 : 0.55) - QPointF(20, 4));
        drawArrow(part, {face.bottomLeft() + QPointF(0, 14), face.bottomRight() + QPointF(0, 14)}, ink);
        drawLabel(part, i18n("length"), bottomOf(face, 42), {wordSize::label}, Qt::AlignRight);
        drawLabel(part, asText(length_), bottomOf(face, 42) + QPointF(10, 0), number, Qt::AlignLeft);
    }

    void draw(const Part& part) override {
        const Theme& theme = part.theme();
        const QRectF face = box().marginsRemoved(margins(metrics()));
        const auto [size, edges] = columnsIn(face);
        const double height = face.height() / rows();
        for (int row = 0; row < rows(); ++row) {
            for (int column = 0; column < columns(); ++column) {
                const Place& place = places_[row][column];
                const Part own = part.sub("row", row).sub("place", column);
                const QRectF cell(edges[column], face.top() + row * height, edges[column + 1] - edges[column],
                                  height);
                const QColor colour = place.padding ? theme.muted : encoderColour(theme);
                const auto ink = [&](double strength) {
                    return Ink{place.lit ? theme.tint(theme.weight, strength < 0.3 ? 1 : 0.7)
                                         : theme.tint(colour, strength),
                               theme.background, 1.5};
                };
                if (row == 0)
                    drawSide(own.sub("top"), cell.topLeft(), cell.topRight(), ink(0.38));
                if (column == columns() - 1)
                    drawSide(own.sub("side"), cell.topRight(), cell.bottomRight(), ink(0.6));
                drawBox(own, cell, ink(place.padding ? 0.14 : 0.2), 0);
                drawToken(own, cell, place, size);
                if (place.lit)
                    nameEmbedding(own.sub("name"), cell, place.label);
            }
        }
        drawAxes(part.sub("axes"), face);
    }

    std::vector<std::vector<Place>> places_;
    int length_;
    int depth_;
};

} // namespace

void batch(Page& page) {
    const ModelPtr model = anyTransformer(page);
    const SelfAttentionRun read = firstStackOf(page, model, {.text = page.scene().text.toStdString()});
    if (read.isCheckpoint())
        page.sourceOf(read.trace);
    std::vector<std::vector<Token>> sentences{read.tokens()};
    for (const QString& text : page.pack().exampleRow("embeddings/batch", 2).first(2))
        sentences.push_back(model->sourceTokenizer().encodeInput(text.toStdString(), std::nullopt));
    if (const QString added = page.control(controls::addedSentence); !added.trimmed().isEmpty()) {
        try {
            sentences.push_back(firstStackOf(page, model, {.text = added.toStdString()}).tokens());
        } catch (const Error& error) {
            page.addNotice({describe(error)});
        }
    }
    int length = 0;
    for (const std::vector<Token>& sentence : sentences)
        length = std::max(length, static_cast<int>(sentence.size()));

    const int lit = followedToken(page.pack(), sentences[0]);
    const Token padding = paddingOf(*model);
    Table ids{Matrix(sentences.size(), length)};
    std::vector<std::vector<Place>> places(sentences.size());
    for (int row = 0; row < ids.rows(); ++row) {
        std::vector<Token>& sentence = sentences[row];
        const auto own = static_cast<int>(sentence.size());
        sentence.resize(length, padding);
        for (int j = 0; j < length; ++j)
            ids.values(row, j) = static_cast<float>(sentence[j].id);
        int next = 0;
        for (const Span span : keptSpans(length, fewestCropped, lit)) {
            if (span.first > next)
                places[row].push_back({gapText(span.first - next), next >= own});
            for (const int j : span.indices())
                places[row].push_back({labelOf(sentence[j]), j >= own, row == 0 && j == lit});
            next = span.end();
        }
    }
    page.show(std::make_shared<SolidBlock>(places, length, model->info().width));

    page.setNumbers(ids);
    page.addFootnote(i18n("the second and third sentences are fixed examples"));
    page.setCaption(i18n("A batch stacks sentences into one tensor. Its rows must be equally long, so "
                         "shorter sentences are padded (grey) to length %1.",
                         length));
    page.setNotes(
        i18n("Hardware is fastest when it does the same thing to many sentences at once, so training stacks "
             "them into one array with three axes. The padding token has an embedding like any other, but it "
             "is masked, so that it affects nothing; the lesson on the decoder shows how. From here on we "
             "look at one sentence: a matrix with a row for each token."));
}

} // namespace attnlab::lessons::embeddings
