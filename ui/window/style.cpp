#include "ui/window/style.h"

#include "ui/figures/fonts.h"
#include "ui/window/access/focus.h"
#include "ui/words/resources.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace attnlab {
namespace {

constexpr const char* styleSheet = R"css(
QMenuBar, #topBar, #sidebar, #sidebar QScrollArea, #sidebar QScrollArea > QWidget > QWidget { background: @panel; }
#topBar { border-bottom: 1px solid @rule; }
#lecturePanel { background: @panel; border-left: 1px solid @rule; }
#slideNotes, #ownMarkdown { background: @background; border: 1px solid @rule; border-radius: 8px; padding: 2px 4px; }
#controlBar { border-top: 1px solid @rule; }
#notes { background: @panel; border: none; border-top: 1px solid @rule; padding: 8px 28px; font-size: 17px; }
#banner { background: @soft; }
#writing, #progress { background: @soft; border: 1px solid @accent; border-radius: 8px; }
#working { background: @soft; color: @accent; border-radius: 8px; padding: 5px 14px; }
#banner[error="true"] { background: @alarm; }
#remark { background: @text; color: @background; border-radius: 10px; padding: 10px 18px; font-size: 18px; }
QToolTip { background: @panel; color: @text; border: 1px solid @faint; padding: 4px; }
QMenu { background: @panel; border: 1px solid @faint; padding: 4px; }
QMenu::item { padding: 5px 18px 5px 10px; border-radius: 5px; }
QMenu::item:selected { background: @accent; color: @background; }
QMenu::item:disabled { color: @faint; }
QMenu::separator { height: 1px; background: @rule; margin: 4px 6px; }
QCheckBox::indicator { width: 14px; height: 14px; background: @background; border: 1px solid @muted; border-radius: 4px; }
QCheckBox::indicator:checked { background: @soft; border-color: @accent; image: url("@icons/tick.svg"); }
QCheckBox::indicator:disabled { background: @panel; border-color: @rule; }
QAbstractSpinBox { background: @background; border: 1px solid @rule; border-radius: 8px; padding: 5px 4px; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; width: 20px; }
QAbstractSpinBox::up-arrow { image: url("@icons/step-up.svg"); width: 8px; }
QAbstractSpinBox::down-arrow { image: url("@icons/drop-down.svg"); width: 8px; }
QTableView, QDialog QAbstractItemView { border: 1px solid @rule; gridline-color: @rule; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: @faint; border-radius: 4px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QLabel[role="quiet"] { color: @muted; }
QPushButton, QComboBox, QLineEdit { background: @background; border: 1px solid @rule; border-radius: 8px; padding: 6px 14px; }
QLineEdit { padding: 5px 8px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QDialog QListWidget::item { padding: 4px; }
#sentence { font-size: 18px; }
QComboBox { padding-right: 4px; combobox-popup: 0; }
QComboBox QAbstractItemView { background: @background; border: 1px solid @faint; selection-background-color: @accent; selection-color: @background; }
QComboBox::drop-down { border: none; width: 22px; }
QComboBox::down-arrow { image: url("@icons/drop-down.svg"); width: 10px; }
QPushButton::menu-indicator { image: none; }
QPushButton:hover, QComboBox:hover { border-color: @muted; }
QPushButton:focus, QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus { border-color: @accent; }
QPushButton:checked { background: @soft; border-color: @accent; color: @accent; }
QPushButton:disabled { color: @faint; }
QPushButton[role="tab"] { background: transparent; border-color: transparent; color: @muted; }
QPushButton[role="tab"]:hover, QPushButton[role="tab"]:focus { color: @text; border-color: @rule; }
QPushButton[role="view"] { background: transparent; border-color: transparent; padding: 5px 2px; }
QPushButton[role="view"]:hover, QPushButton[role="view"]:focus { background: @rule; }
QPushButton[role="view"]:checked { background: @soft; border-color: @accent; }
QPushButton[role="primary"], QPushButton[role="tab"]:checked { background: @accent; border-color: @accent; color: @background; }
QPushButton[role="primary"]:focus { border-color: @text; }
QPushButton[role="primary"]:disabled { background: @rule; border-color: @rule; }
QSlider::groove:horizontal { height: 6px; background: @rule; border-radius: 3px; }
QSlider::handle:horizontal { width: 18px; margin: -6px 0; background: @accent; border-radius: 9px; }
QSlider::handle:horizontal:focus { background: @text; }
#lessonList { background: transparent; border: none; outline: none; }
#lessonList::item { padding: 5px 8px; border-radius: 7px; }
#lessonList::item:hover { background: @rule; }
#lessonList::item:selected { background: @soft; color: @accent; }
)css";

class ButtonMenu : public QMenu {
public:
    using QMenu::QMenu;

protected:
    void changeEvent(QEvent* event) override {
        QMenu::changeEvent(event);
        if (event->type() == QEvent::EnabledChange && !isEnabled())
            hide();
    }
};

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.panel, theme.background);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.tint(theme.muted, 0.5));
    }
    palette.setColor(QPalette::Base, theme.background);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::ToolTipBase, theme.panel);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.weight);
    palette.setColor(QPalette::HighlightedText, theme.background);
    return palette;
}

} // namespace

void applyStyle(const Theme& theme) {
    // Beside Chinese, Qt on Windows looks for a symbol such as ▾ in no font that isn't named.
    QFont font(fontFamilies() << "DejaVu Sans");
    font.setPixelSize(15);
    QString sheet = styleSheet;
    const std::pair<const char*, QColor> colours[] = {{"@background", theme.background},
                                                      {"@panel", theme.panel},
                                                      {"@rule", theme.rule},
                                                      {"@text", theme.text},
                                                      {"@muted", theme.muted},
                                                      {"@faint", theme.tint(theme.muted, 0.5)},
                                                      {"@accent", theme.weight},
                                                      {"@soft", theme.tint(theme.weight)},
                                                      {"@alarm", theme.tint(theme.positive, 0.14)}};
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name());
    sheet.replace("@icons", resourcePath("icons"));
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(sheet);
    QApplication::setFont(
        font); // Last, since a new style brings back the system's fonts for menus and lists.
    showKeyboardFocus();
}

QPushButton* makeButton(const QString& text, const char* role) {
    auto* button = new QPushButton(QString(text).replace('&', "&&"));
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QMenu* makeMenuFor(QPushButton& button) {
    return new ButtonMenu(&button);
}

QPushButton* makeMenuButton(const QString& text, QMenu* menu, const char* role) {
    QPushButton* button = makeButton(text + " ▾", role);
    button->setAccessibleName(text);
    button->setMenu(menu ? menu : makeMenuFor(*button));
    return button;
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

QString asTooltip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace attnlab
