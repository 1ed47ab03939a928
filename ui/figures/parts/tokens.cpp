#include "ui/figures/parts/tokens.h"

#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

constexpr double chipPadding = 8;
constexpr double chipGap = 6;

} // namespace

void drawChip(const Part& part, const QRectF& rect, const Token& token, ChipOptions options) {
    const Theme& theme = part.theme();
    if (token.unknown)
        options.colour = theme.changed;
    const bool coloured = options.colour.isValid();
    drawBox(part, rect,
            {coloured ? theme.tint(options.colour, 0.1) : theme.panel, coloured ? options.colour : theme.rule,
             coloured ? 1.8 : 1.3, token.unknown});
    const QString text = asText(token.text);
    const int size =
        std::max(textSize::smallest, std::min(options.size, static_cast<int>(rect.height() * 0.62)));
    const TextStyle style{size, token.special ? theme.muted : theme.text, options.bold};
    const double room = rect.width() - chipPadding;
    drawLabel(part, text, rect.center(), fitted({text}, style, room), Qt::AlignHCenter, room + 3);
    if (token.unknown)
        part.add(Hotspot{rect, i18n("The model doesn't know %1.", inQuotes(text))});
}

void drawChip(const Part& part, const QRectF& rect, const QString& text, ChipOptions options) {
    drawChip(part, rect, Token{.text = text.toStdString()}, options);
}

double chipPitch(const std::vector<Token>& tokens, double atLeast) {
    double width = 0;
    for (const Token& token : tokens)
        width = std::max(width, textWidth(asText(token.text), {textSize::label}));
    return std::max(atLeast, std::min(width, 96.0) + chipPadding + chipGap);
}

void drawTokenRow(const Part& part, const Slots& places, double y, const std::vector<Token>& tokens,
                  const TokenRowOptions& options) {
    QStringList texts;
    for (const int index : places.indices())
        texts << asText(tokens[index].text);
    const double room = places.pitch - chipGap;
    // One size for the row, but a single long word shrinks alone.
    const int size = std::max(fitted(texts, {options.size}, room - chipPadding).size,
                              std::min(options.size, textSize::label));
    for (const int index : places.indices()) {
        const double wanted = textWidth(texts[index - places.span.first], {size}) + 3 * chipPadding;
        const QRectF rect =
            rectAround({places.centre(index), y}, std::min(room, std::max(wanted, 1.2 * options.height)),
                       options.height);
        drawChip(part.sub("token", index), rect, tokens[index],
                 {index == options.chosen ? options.chosenColour : QColor(), size});
        if (options.click)
            part.add(Hotspot{.area = rect, .click = options.click(index)});
    }
    const TextStyle style{textSize::smallest, part.theme().muted};
    if (places.span.first > 0)
        drawLabel(part.sub("before"), '+' + asText(places.span.first), {places.start - 2, y}, style,
                  Qt::AlignRight);
    if (const int after = places.total - places.span.end(); after > 0)
        drawLabel(part.sub("after"), '+' + asText(after), {places.end() + 2, y}, style, Qt::AlignLeft);
}

void drawSentenceOverview(const Part& part, const QRectF& rect, const Slots& places, const Vector& weights,
                          const std::function<Edit(int index)>& click) {
    if (!places.partial())
        return;
    const Theme& theme = part.theme();
    const CellGrid grid{rect, {0, 1}, {0, places.total}};
    const QRectF inView = grid.cell(0, places.span.first) | grid.cell(0, places.span.last());
    drawBox(part.sub("view"), inView.adjusted(0, -2, 0, 2), {theme.panel, theme.muted, 1}, 3);
    for (int index = 0; index < places.total; ++index) {
        const QRectF cell = grid.cell(0, index);
        const double share = weights.size() > 0 ? weights[index] / std::max(weights.maxCoeff(), 1e-9F) : 0.5;
        const double inset = std::min(1.5, cell.width() / 5);
        drawBox(part.sub("bar", index), cell.adjusted(inset, (1 - share) * (cell.height() - 2), -inset, 0),
                {.fill = weights.size() > 0 ? theme.weight : mix(theme.rule, theme.muted, 0.3)}, 1);
        if (click)
            part.add(Hotspot{.area = cell.adjusted(0, -4, 0, 4), .click = click(index)});
    }
}

} // namespace attnlab
