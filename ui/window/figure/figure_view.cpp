#include "ui/window/figure/figure_view.h"

#include "ui/figures/paint.h"
#include "ui/figures/screen.h"
#include "ui/figures/transition.h"
#include "ui/inspector/reading.h"
#include "ui/inspector/trail.h"
#include "ui/window/access/speech.h"
#include "ui/window/access/spot_cursor.h"
#include "ui/window/figure/figure_edits.h"
#include "ui/window/figure/figure_menu.h"
#include "ui/window/progress_panel.h"
#include "ui/window/style.h"
#include "ui/window/working_note.h"
#include "ui/window/writing_panel.h"

#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QShortcut>

namespace attnlab {
namespace {

/// Beyond this, frames would come too slowly to look like motion.
constexpr std::size_t mostAnimatedMarks = 3000;
constexpr double clickTolerance = 3;

/// The index `by` places on from `index` among those kept; among all `total` if `kept` is empty.
int steppedIndex(const QList<int>& kept, int total, int index, int by) {
    if (kept.isEmpty())
        return std::clamp(index + by, 0, total - 1);
    return kept[std::clamp<qsizetype>(kept.indexOf(index) + by, 0, kept.size() - 1)];
}

} // namespace

FigureView::FigureView(Workspace& workspace, Figure Slide::*which, QWidget* parent)
    : QWidget(parent), workspace_(workspace), which_(which), slide_(workspace.slide()) {
    setMouseTracking(true);
    transition_.setStartValue(0.0);
    transition_.setEndValue(1.0);
    transition_.setDuration(transitionMilliseconds);
    connect(&transition_, &QVariantAnimation::valueChanged, this, [this] { update(); });
    connect(&workspace, &Workspace::slideChanged, this, &FigureView::showSlide);
    setAccessibleRole(*this, QAccessible::Graphic);
    new SpotCursor(workspace, *this, which == &Slide::figure);
    if (which == &Slide::figure) {
        setAttribute(Qt::WA_OpaquePaintEvent); // Blending it over the window takes a sixth of a frame.
        addWorkingNote(*this, workspace);
        addWritingPanel(*this, workspace);
        addProgressPanel(*this, workspace);
        speakForFigure(*this, workspace);
    }
}

const Figure& FigureView::figure() const {
    static const Figure nothing;
    return slide_ ? (*slide_).*which_ : nothing;
}

QTransform FigureView::toWidgetTransform() const {
    return fitInto(figure(), rect());
}

int FigureView::heightForWidth(int width) const {
    return figure().frame.isEmpty() ? 0 : qRound(width * figure().frame.height() / figure().frame.width());
}

void FigureView::showSlide() {
    if (slide_ == workspace_.slide())
        return;
    const bool moving = transition_.state() == QAbstractAnimation::Running;
    leaving_ = moving ? blend(leaving_, figure(), transition_.currentValue().toDouble()) : figure();
    slide_ = workspace_.slide();
    frameTime_.reset();
    hovered_.reset();
    previewed_ = nullptr;
    if (editor_)
        editor_->deleteLater();
    transition_.stop();
    if (which_ == &Slide::figure) {
        if (!leaving_.marks.empty() && !workspace_.inGesture() && figure().marks.size() < mostAnimatedMarks)
            transition_.start();
    }
    updateGeometry();
    update();
}

void FigureView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const double time =
        transition_.state() == QAbstractAnimation::Running ? transition_.currentValue().toDouble() : 1;
    const bool opaque = testAttribute(Qt::WA_OpaquePaintEvent);
    if (const QSize pixels = size() * devicePixelRatioF(); frame_.size() != pixels) {
        frame_ = QImage(pixels, opaque ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
        frameTime_.reset();
    }
    const QColor behind = opaque ? figure().theme().background : Qt::transparent;
    if (!frame_.isNull() && std::exchange(frameTime_, time) != time)
        time < 1 ? paintForScreen(frame_, blend(leaving_, figure(), time), behind)
                 : paintForScreen(frame_, figure(), behind);
    painter.drawImage(QRectF({}, QSizeF(frame_.size()) / devicePixelRatioF()), frame_);
    if (previewed_ != nullptr && time >= 1) {
        Figure preview = previewed_->preview();
        preview.frame = figure().frame;
        paint(painter, preview, rect());
    }
    if (hovered_ && time >= 1)
        paintHover(painter);
}

void FigureView::paintHover(QPainter& painter) const {
    const Theme& theme = figure().theme();
    painter.setTransform(toWidgetTransform());
    painter.setRenderHint(QPainter::Antialiasing);
    const auto light = [&](const QRectF& band, const QColor& colour) {
        painter.setPen(QPen(colour, 1.8));
        painter.setBrush(Qt::NoBrush); // A cell's colour is its value.
        painter.drawRoundedRect(band, 3, 3);
    };
    for (const CellGrid& grid : figure().grids) {
        const std::optional<QPoint> place = grid.origin.find(hovered_);
        if (!place || !grid.rows.contains(place->y()) || !grid.columns.contains(place->x()))
            continue;
        const QRectF cell = grid.cell(place->y(), place->x());
        if (grid.labelled != grid.area) {
            light({QPointF(grid.labelled.left(), cell.top()), QPointF(grid.area.right(), cell.bottom())},
                  theme.query);
            light({QPointF(cell.left(), grid.labelled.top()), QPointF(cell.right(), grid.area.bottom())},
                  theme.key);
        }
        painter.setPen(QPen(theme.text, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(cell, 2, 2);
    }
}

void FigureView::resizeEvent(QResizeEvent*) {
    if (editor_)
        editor_->deleteLater();
}

void FigureView::hover(QPointF point) {
    const Hotspot* hotspot = figure().hotspotAt(point);
    const CellGrid* grid = figure().gridAt(point);
    const std::optional<Pin> cell = grid ? std::optional(grid->pinAt(point)) : std::nullopt;
    if (hotspot && !(grid && hotspot->wheel))
        setCursor(hotspot->drag    ? Qt::OpenHandCursor
                  : hotspot->type  ? Qt::IBeamCursor
                  : hotspot->click ? Qt::PointingHandCursor
                                   : Qt::ArrowCursor);
    else
        setCursor(grid ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (hotspot && !hotspot->tip.isEmpty())
        setToolTip(asTooltip(hotspot->tip));
    else if (!cell || cell != hovered_ || !hasWordColumns(cell->cell.site.stage)) // Such a row is slow.
        setToolTip(asTooltip(grid ? cellReading(*slide_, *grid, point) : QString()));
    if (const Hotspot* live = hotspot && hotspot->preview ? hotspot : nullptr;
        std::exchange(previewed_, live) != live)
        update();
    if (std::exchange(hovered_, cell) != cell)
        update();
}

void FigureView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const QPointF point = toFigure(event->position());
    const SlidePtr keepAlive = slide_;
    const Hotspot* hotspot = figure().hotspotAt(point);
    workspace_.endGesture();
    if (hotspot && hotspot->drag) {
        dragged_ = *hotspot;
        dragStart_ = point;
    } else if (hotspot && hotspot->type) {
        openEditor(*hotspot);
    } else if (hotspot && hotspot->click) {
        applyOffered(workspace_, slide_->scene, hotspot->click);
    } else if (which_ == &Slide::figure) {
        togglePinAt(point);
    }
}

void FigureView::contextMenuEvent(QContextMenuEvent* event) {
    if (which_ == &Slide::figure && slide_)
        popUpFigureMenu(*this, workspace_, *slide_, toFigure(event->pos()), event->globalPos());
}

void FigureView::togglePinAt(QPointF point) {
    const CellGrid* grid = figure().gridAt(point);
    const std::optional<Pin> pin = grid ? std::optional(grid->pinAt(point)) : std::nullopt;
    setPin(workspace_.scene().pin == pin ? std::nullopt : pin, {});
}

void FigureView::setPin(const std::optional<Pin>& pin, const QString& gesture) {
    if (!slide_)
        return;
    applyOffered(
        workspace_, slide_->scene,
        [&](Scene& scene) {
            pinCell(pin)(scene);
            if (figure().afterPin)
                figure().afterPin(scene);
        },
        gesture);
}

void FigureView::wheelEvent(QWheelEvent* event) {
    const QPointF point = toFigure(event->position());
    const Hotspot* hotspot = figure().hotspotAt(point);
    event->setAccepted(hotspot && hotspot->wheel);
    if (event->isAccepted())
        applyOffered(
            workspace_, slide_->scene,
            [&](Scene& scene) { hotspot->wheel(scene, point, event->angleDelta().y() / 120.0); }, "wheel");
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = toFigure(event->position());
    // A hand that only meant to click still moves a little.
    if (!dragged_)
        hover(point);
    else if (workspace_.inGesture() || (point - dragStart_).manhattanLength() > clickTolerance)
        applyOffered(
            workspace_, slide_->scene, [&](Scene& scene) { dragged_->drag(scene, dragStart_, point); },
            "drag");
}

void FigureView::mouseReleaseEvent(QMouseEvent*) {
    const std::optional<Hotspot> released = std::exchange(dragged_, std::nullopt);
    const bool moved = workspace_.inGesture();
    workspace_.endGesture();
    if (released && released->click && !moved)
        applyOffered(workspace_, slide_->scene, released->click);
    else if (released && released->wheel && !moved)
        togglePinAt(dragStart_);
}

void FigureView::leaveEvent(QEvent*) {
    hovered_.reset();
    previewed_ = nullptr;
    update();
}

bool FigureView::movePin(QPoint by, bool create) {
    const std::vector<CellGrid>& grids = figure().grids;
    std::optional<Pin> pin = workspace_.scene().pin;
    const auto gridOfPin = [&] {
        return std::ranges::find_if(grids,
                                    [&](const CellGrid& grid) { return grid.origin.find(pin).has_value(); });
    };
    if (create && figure().pin && gridOfPin() == grids.end())
        pin = figure().pin;
    if (!pin && create && !grids.empty()) {
        pin = grids[0].origin.pin(grids[0].rows.first, grids[0].columns.first);
        by = {};
    }
    if (!pin || !slide_ || !isCellOf(slide_->traces, *pin))
        return false;
    const Trace& trace = *slide_->traces[pin->source];
    const Origin origin = gridOfPin() == grids.end() ? Origin{} : gridOfPin()->origin;
    // A word is stepped from by its first piece.
    if (const std::optional<QPoint> place = origin.find(pin); place && gridOfPin() != grids.end()) {
        pin->cell.row = origin.pin(place->y(), place->x()).cell.row;
        pin->cell.column = origin.pin(place->y(), place->x()).cell.column;
    }
    auto& [site, row, column] = pin->cell;
    try {
        column = steppedIndex(origin.columns, static_cast<int>(trace.row(site, row).size()), column, by.x());
    } catch (const Error&) {
        // The file behind the trace has changed. Pinning makes the slide anew, which reloads it or says so.
    }
    row = steppedIndex(origin.rows, static_cast<int>(trace.rowTokens(site).size()), row, by.y());
    setPin(pin, "pin");
    return true;
}

void FigureView::openEditor(const Hotspot& hotspot) {
    auto* editor = new QLineEdit(hotspot.text, this);
    editor_ = editor;
    editor->setAccessibleName(i18n("New value"));
    auto* cursor = findChild<QWidget*>("spot");
    QWidget* before = cursor->hasFocus() ? cursor : this;
    const QRectF place = toWidgetTransform().mapRect(hotspot.area);
    editor->setGeometry(
        rectAround(place.center(), std::max(place.width(), 84.0), std::max(place.height(), 34.0)).toRect());
    editor->setAlignment(Qt::AlignCenter);
    editor->selectAll();
    editor->show();
    editor->setFocus();
    const auto close = [this, editor, before] {
        editor->blockSignals(true);
        if (editor->hasFocus())
            before->setFocus(before == this ? Qt::OtherFocusReason : Qt::TabFocusReason);
        editor->deleteLater();
    };
    connect(editor, &QLineEdit::editingFinished, this, [this, editor, close, type = hotspot.type] {
        close();
        if (editor->isModified())
            applyOffered(workspace_, slide_->scene, [&](Scene& scene) { type(scene, editor->text()); });
    });
    connect(new QShortcut(Qt::Key_Escape, editor), &QShortcut::activated, this, close);
}

} // namespace attnlab
