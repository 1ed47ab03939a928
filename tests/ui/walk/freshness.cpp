#include "tests/ui/walk/freshness.h"

#include "ui/course/lecture_slide.h"
#include "ui/figures/screen.h"

#include <QApplication>
#include <QPainter>

namespace attnlab::test {
namespace {

template <class Type>
bool sameShape(const Type& a, const Type& b) {
    if constexpr (std::is_same_v<Type, TextMark>)
        return a.text == b.text && a.style.colour == b.style.colour && a.style.size == b.style.size;
    else if constexpr (std::is_same_v<Type, CellsMark>)
        return a.colours == b.colours;
    else if constexpr (requires { a.ink; })
        return a.ink.fill == b.ink.fill && a.ink.stroke == b.ink.stroke && a.ink.width == b.ink.width;
    else
        return true;
}

/// Qt's outlines of a glyph move by 1/64 of a unit with what their thread last drew in that font.
bool samePlace(const Shape& a, const Shape& b) {
    const QRectF one = boundsOf(a), other = boundsOf(b);
    const QPointF corners[] = {one.topLeft() - other.topLeft(), one.bottomRight() - other.bottomRight()};
    const auto isSlight = [](QPointF shift) { return shift.manhattanLength() <= 1.0 / 32; };
    return one == other || (std::holds_alternative<PathMark>(a) && std::ranges::all_of(corners, isSlight));
}

bool sameMark(const Mark& a, const Mark& b) {
    const auto same = [&]<class Type>(const Type& shape) {
        return sameShape(shape, std::get<Type>(b.shape));
    };
    return a.key == b.key && a.opacity == b.opacity && a.shape.index() == b.shape.index() &&
           samePlace(a.shape, b.shape) && std::visit(same, a.shape);
}

QString differenceOf(const Figure& shown, const Figure& fresh) {
    const auto [left, right] = std::ranges::mismatch(shown.marks, fresh.marks, sameMark);
    if (left == shown.marks.end() && right == fresh.marks.end())
        return {};
    const auto nameOf = [](const Mark& mark) {
        const auto* text = std::get_if<TextMark>(&mark.shape);
        return mark.key + (text ? " “" + text->text + "”" : QString());
    };
    return (left != shown.marks.end() ? nameOf(*left) : "nothing") + " in place of " +
           (right != fresh.marks.end() ? nameOf(*right) : "nothing");
}

} // namespace

std::optional<Slide> freshSlide(const Workspace& workspace) {
    try {
        return buildSlideAt({workspace.scene(), workspace.position()}, workspace.lecture(),
                            workspace.setup());
    } catch (const Error&) {
        return std::nullopt;
    }
}

QString staleParts(const Workspace& workspace, const QWidget& window, const std::optional<Slide>& fresh) {
    const Slide& slide = *workspace.slide();
    if (slide.scene != workspace.scene())
        return "the scene";
    if (!fresh)
        return slide.title == i18n("This can’t be shown") ? "" : "a figure in place of the error";
    if (slide.title != fresh->title || slide.caption != fresh->caption || slide.notes != fresh->notes)
        return "the words: " + slide.title;
    const std::pair<const char*, const Figure&> views[] = {
        {"figure", fresh->figure}, {"navigator", fresh->navigator}, {"inspector", fresh->inspector}};
    for (const auto& [name, figure] : views)
        for (const FigureView* view : window.findChildren<FigureView*>(name))
            if (const QString mark = differenceOf(view->figure(), figure); !mark.isEmpty())
                return QString("the %1’s mark %2").arg(name, mark);
    return {};
}

bool paintsJust(FigureView& view, const Figure& figure) {
    QEvent leave(QEvent::Leave);
    QApplication::sendEvent(&view, &leave);
    QImage wanted(view.size(), QImage::Format_RGB32);
    wanted.fill(figure.theme().background);
    QImage shown = wanted.copy();
    view.render(&shown, {}, {}, {});
    // In the same bands as the view, since their edges shift dashes and the rounding of cells.
    paintForScreen(wanted, figure, figure.theme().background);
    // Glyphs may come from the caches of different threads.
    constexpr int tolerance = 48;
    return shown == wanted ||
           std::equal(shown.constBits(), shown.constBits() + shown.sizeInBytes(), wanted.constBits(),
                      [](int a, int b) { return std::abs(a - b) <= tolerance; });
}

} // namespace attnlab::test
