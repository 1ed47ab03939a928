#include "ui/figures/faults.h"

namespace attnlab {
namespace {

struct Writing {
    QString text;
    QPolygonF outline;
    QRectF bounds;
};

std::vector<Writing> writingsOf(const Figure& figure) {
    std::vector<Writing> writings;
    for (const Mark& mark : figure.marks) {
        const QRectF bounds = grown(boundsOf(mark.shape), -0.5);
        if (const auto* text = std::get_if<TextMark>(&mark.shape))
            writings.push_back({text->text, text->outline(), bounds});
        else if (const auto* path = std::get_if<PathMark>(&mark.shape); path && !path->formula.isEmpty())
            writings.push_back({path->formula, bounds, bounds});
    }
    return writings;
}

bool crosses(const Writing& writing, const QRectF& box) {
    return !grown(box, 1.5).contains(writing.bounds) && writing.bounds.intersects(grown(box, -1.5)) &&
           writing.outline.intersects(grown(box, -1.5));
}

} // namespace

QStringList layoutFaults(const Figure& figure) {
    QStringList faults;
    for (const QString& text : figure.cutShort)
        faults << "cut short: " + text;

    const std::vector<Writing> writings = writingsOf(figure);
    for (const Mark& mark : figure.marks) {
        const auto* text = std::get_if<TextMark>(&mark.shape);
        const QRectF bounds = boundsOf(mark.shape);
        if (text && text->style.size < textSize::smallest)
            faults << "too small: " + text->text;
        if (!grown(figure.frame, 1).contains(grown(bounds, 0.01)))
            faults << "outside the frame: " + (text ? text->text : mark.key);
        if (std::holds_alternative<BoxMark>(mark.shape) || std::holds_alternative<CellsMark>(mark.shape))
            for (const Writing& writing : writings)
                if (crosses(writing, bounds))
                    faults << "across the edge of " + mark.key + ": " + writing.text;
    }
    for (auto a = writings.begin(); a != writings.end(); ++a)
        for (auto b = a + 1; b != writings.end(); ++b)
            if (a->bounds.intersects(b->bounds) && a->outline.intersects(b->outline))
                faults << "overlap: " + a->text + " | " + b->text;
    return faults;
}

} // namespace attnlab
