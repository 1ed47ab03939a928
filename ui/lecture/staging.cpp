#include "ui/lecture/staging.h"

#include "ui/figures/parts/text.h"
#include "ui/slides/catalogue.h"

#include <map>

namespace attnlab {
namespace {

constexpr double titleRoom = 60;
constexpr double captionRoom = 66;
constexpr double footerPitch = 22;
constexpr double captionPitch = 1.33;
/// Fitting labels compares each with every mark.
constexpr std::size_t mostFittedMarks = 2500;

bool isOfPart(const Mark& mark, const QString& part) {
    return mark.key.startsWith(part + '#');
}

struct Removed {
    QRectF band;
    TextStyle style;
};

/// Takes the title or caption out of a figure, and tells where and how it was set. Nothing if it has none.
std::optional<Removed> removeParagraph(Figure& figure, const QString& part, double height) {
    QRectF bounds;
    TextStyle style;
    for (const Mark& mark : figure.marks) {
        if (const auto* text = std::get_if<TextMark>(&mark.shape); text && isOfPart(mark, part)) {
            bounds |= boundsOf(mark.shape);
            style = text->style;
        }
    }
    if (bounds.isEmpty())
        return std::nullopt;
    std::erase_if(figure.marks, [&](const Mark& mark) { return isOfPart(mark, part); });
    const double width = figure.frame.width() - 2 * (bounds.left() - figure.frame.left());
    return Removed{{bounds.left(), bounds.center().y() - height / 2, width, height}, style};
}

void addParagraph(Figure& figure, const QString& part, const QString& text, const Removed& place) {
    // Drawn apart, so that its lines get the keys that they would have had from the start.
    Figure lines(figure.theme());
    drawSentence(lines.part(part), text, place.band, place.style, Qt::AlignLeft | Qt::AlignVCenter);
    figure.marks.insert(figure.marks.end(), lines.marks.begin(), lines.marks.end());
}

void setTitle(Slide& slide, double scale) {
    if (std::optional<Removed> title = removeParagraph(slide.figure, "title", titleRoom)) {
        title->style.size = qRound(scale * textSize::title);
        addParagraph(slide.figure, "title", slide.title, *title);
    }
}

/// Puts `text` first in the footer, which an export lets grow by the lines that this takes.
void prependToFooter(Figure& figure, const QString& text, const Look& look) {
    QStringList lines;
    double right = figure.frame.right();
    for (const Mark& mark : figure.marks) {
        if (const auto* line = std::get_if<TextMark>(&mark.shape); line && isOfPart(mark, "footer"))
            lines << line->text;
        if (isOfPart(mark, "legend") ||
            (isOfPart(mark, "changed") && boundsOf(mark.shape).top() > figure.frame.center().y()))
            right = std::min(right, boundsOf(mark.shape).left() - 12);
    }
    std::optional<Removed> footer =
        removeParagraph(figure, "footer", footerPitch * static_cast<double>(lines.size()));
    if (!footer)
        return;
    footer->band.setRight(std::min(footer->band.right(), right));
    const QString whole = text + "  ·  " + lines.join(' ');
    const qsizetype more = wrapped(whole, footer->style, footer->band.width()).size() - lines.size();
    if (!look.onScreen && more > 0)
        for (QRectF* rect : {&footer->band, &figure.frame})
            rect->adjust(0, 0, 0, footerPitch * static_cast<double>(more));
    addParagraph(figure, "footer", whole, *footer);
}

void moveDown(Shape& shape, double distance) {
    std::visit(
        [distance]<class Type>(Type& mark) {
            if constexpr (std::is_same_v<Type, PathMark>)
                mark.path.translate(0, distance);
            else if constexpr (std::is_same_v<Type, TextMark>)
                mark.origin.ry() += distance;
            else
                mark.rect.translate(0, distance);
        },
        shape);
}

void setCaption(Slide& slide, double scale) {
    Figure& figure = slide.figure;
    std::optional<Removed> caption = removeParagraph(figure, "caption", captionRoom);
    if (!caption)
        return;
    caption->style.size = qRound(scale * caption->style.size);
    const auto lines =
        static_cast<double>(wrapped(slide.caption, caption->style, caption->band.width()).size());
    const double extra = std::max(0.0, lines * captionPitch * caption->style.size - captionRoom);
    for (Mark& mark : figure.marks)
        if (boundsOf(mark.shape).top() > caption->band.center().y())
            moveDown(mark.shape, extra);
    figure.frame.adjust(0, 0, 0, extra);
    caption->band.adjust(0, 0, 0, extra);
    addParagraph(figure, "caption", slide.caption, *caption);
}

TextMark resized(const TextMark& text, int size) {
    TextMark result = text;
    result.style.size = size;
    result.width = text.width * size / text.style.size;
    result.origin += boundsOf(text).center() - boundsOf(result).center();
    return result;
}

/// Whether a label can grow to `size` without leaving what holds it, or touching what it didn't touch.
bool hasRoom(const Figure& figure, const std::vector<QRectF>& bounds, std::size_t label, int size) {
    const auto& text = std::get<TextMark>(figure.marks[label].shape);
    const QRectF wanted = boundsOf(resized(text, size)).adjusted(-4, 0, 4, 0);
    for (std::size_t other = 0; other < bounds.size(); ++other) {
        const Shape& shape = figure.marks[other].shape;
        const auto* neighbour = std::get_if<TextMark>(&shape);
        if (other == label || (!neighbour && !bounds[other].intersects(wanted)))
            continue;
        if (neighbour) {
            // It may grow as well.
            const double share = std::max(0.0, 1.0 * size / text.style.size - 1) / 2;
            const double x = share * bounds[other].width();
            const double y = share * bounds[other].height();
            if (bounds[other].adjusted(-x, -y, x, y).intersects(wanted))
                return false;
        } else if (!bounds[other].intersects(bounds[label]) ||
                   (bounds[other].contains(bounds[label]) && !bounds[other].contains(wanted))) {
            return false;
        }
    }
    return figure.frame.contains(wanted);
}

/// Labels of one size in one part change together, so that a row of them stays even.
void scaleLabels(Figure& figure, double scale) {
    std::vector<QRectF> bounds;
    std::map<std::pair<QString, int>, std::vector<std::size_t>> groups;
    for (const Mark& mark : figure.marks) {
        const auto* text = std::get_if<TextMark>(&mark.shape);
        const QString part = mark.key.section('#', 0, 0).section('/', 0, 0);
        if (text && part != "title" && part != "caption" && part != "footer")
            groups[{part.front().isLetter() ? part : QString(), text->style.size}].push_back(bounds.size());
        bounds.push_back(boundsOf(mark.shape));
    }
    for (const auto& [group, labels] : groups) {
        int size = qRound(group.second * scale);
        for (const std::size_t label : labels)
            while (size > group.second && !hasRoom(figure, bounds, label, size))
                --size;
        for (const std::size_t label : labels)
            figure.marks[label].shape = resized(std::get<TextMark>(figure.marks[label].shape), size);
    }
}

} // namespace

Slide buildSlideAt(const Waypoint& waypoint, const Lecture& lecture, const Look& look,
                   const StopRequested& stop) {
    if (!waypoint.position)
        return buildSlide(waypoint.scene, look, stop);
    const LectureSlide& prepared = lecture.slides[*waypoint.position];
    const QString preparedStep = prepared.scene().step;
    Slide slide = buildSlide(waypoint.scene, look, stop);
    if (!prepared.notes().isEmpty())
        slide.notes = (prepared.notes() + "\n\n" + slide.notes).trimmed();
    if (!prepared.title().trimmed().isEmpty() && preparedStep == waypoint.scene.step) {
        // A view's own title is what names its layer and head.
        if (slide.scene.chapter() == "explore")
            prependToFooter(slide.figure, slide.title, look);
        slide.title = prepared.title().simplified();
        setTitle(slide, 1);
    }
    return slide;
}

void scaleText(Slide& slide, double scale) {
    if (qFuzzyCompare(scale, 1))
        return;
    if (slide.figure.marks.size() <= mostFittedMarks)
        scaleLabels(slide.figure, scale);
    setTitle(slide, scale);
    setCaption(slide, scale);
}

} // namespace attnlab
