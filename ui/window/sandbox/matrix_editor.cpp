#include "ui/window/sandbox/matrix_editor.h"

#include "core/formats/arrays/table.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace attnlab {
namespace {

constexpr int editorRowHeight = 27;
constexpr int editorColumnWidth = 58;
constexpr int mostEditedLines = 128;

struct CellField : QLineEdit {
    CellField(const QModelIndex& index, QWidget* parent)
        : QLineEdit(index.data().toString(), parent), row(index.row()), column(index.column()),
          before(index.data(Qt::UserRole).toDouble()) {}

    int row;
    int column;
    double before; ///< With every digit, for an entry that is bad or cancelled.
};

/// Sends what is typed to the Scene, never to the table, which only mirrors the Scene.
class LiveDelegate : public QStyledItemDelegate {
public:
    LiveDelegate(Workspace& workspace, const sandbox::MatrixSlot& slot, QObject* parent)
        : QStyledItemDelegate(parent), workspace_(workspace), slot_(slot) {
        connect(this, &QAbstractItemDelegate::closeEditor, this, [this](QWidget* editor, EndEditHint hint) {
            if (hint == RevertModelCache)
                store(*static_cast<CellField*>(editor), static_cast<CellField*>(editor)->before);
            workspace_.endGesture();
        });
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&,
                          const QModelIndex& index) const override {
        auto* editor = new CellField(index, parent);
        editor->setStyleSheet("padding: 0; border-radius: 0");
        editor->setAlignment(Qt::AlignCenter);
        connect(editor, &QLineEdit::textEdited, this, [this, editor](const QString& text) {
            try {
                store(*editor, parseNumber(text));
            } catch (const Error&) {
                store(*editor, editor->before); // “1/” on the way to “1/2” is no mistake yet, nor is it 1.
            }
        });
        return editor;
    }

    void setEditorData(QWidget*, const QModelIndex&) const override {}

    void setModelData(QWidget* widget, QAbstractItemModel*, const QModelIndex&) const override {
        try {
            if (const auto* editor = static_cast<CellField*>(widget); editor->isModified())
                parseNumber(editor->text()); // A number was stored as it was typed.
        } catch (const Error& error) {
            workspace_.warn(describe(error));
        }
    }

    bool isStoring() const { return storing_; }

private:
    void store(const CellField& field, double value) const {
        const QScopedValueRollback storing(storing_, true);
        workspace_.apply(sandbox::change([&](AttendInput& input) {
                             PreciseMatrix& matrix = input.*slot_.matrix;
                             if (field.row < matrix.rows() && field.column < matrix.cols())
                                 matrix(field.row, field.column) = value;
                         }),
                         "cell");
    }

    Workspace& workspace_;
    sandbox::MatrixSlot slot_;
    mutable bool storing_ = false;
};

} // namespace

MatrixEditor::MatrixEditor(Workspace& workspace, const sandbox::MatrixSlot& slot)
    : workspace_(workspace), slot_(slot) {
    setObjectName(slot.name);
    setAccessibleName(slot.name);
    auto* delegate = new LiveDelegate(workspace, slot, this);
    setItemDelegate(delegate);
    // An open cell belongs to the scene that it was opened in.
    connect(&workspace, &Workspace::sceneChanged, this, [this, delegate] {
        if (QWidget* field = indexWidget(currentIndex()); field && !delegate->isStoring())
            closeEditor(field, QAbstractItemDelegate::NoHint);
    });
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->hide();
        header->setMinimumSectionSize(1);
    }
    horizontalHeader()->setDefaultSectionSize(editorColumnWidth);
    verticalHeader()->setDefaultSectionSize(editorRowHeight);
}

void MatrixEditor::showMatrix(const AttendInput& input) {
    const PreciseMatrix& matrix = input.*slot_.matrix;
    setRowCount(std::min(static_cast<int>(matrix.rows()), mostEditedLines));
    setColumnCount(std::min(static_cast<int>(matrix.cols()), mostEditedLines));
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < columnCount(); ++column) {
            if (!item(row, column))
                setItem(row, column, new QTableWidgetItem);
            item(row, column)->setTextAlignment(Qt::AlignCenter);
            item(row, column)->setText(QString::number(matrix(row, column)));
            item(row, column)->setData(Qt::UserRole, matrix(row, column));
        }
    }
    const int scrollBar = columnCount() > 4 ? horizontalScrollBar()->sizeHint().height() : 0;
    setFixedHeight(std::min(rowCount(), 8) * editorRowHeight + 2 * frameWidth() + scrollBar);
    setMaximumWidth(columnCount() * editorColumnWidth + 2 * frameWidth() +
                    (rowCount() > 8 ? verticalScrollBar()->sizeHint().width() : 0));
}

void MatrixEditor::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Paste))
        pasteClipboard();
    else
        QTableWidget::keyPressEvent(event);
}

void MatrixEditor::pasteClipboard() {
    QStringList account;
    workspace_.apply(sandbox::change([&](AttendInput& input) {
        const NumberTable pasted = parsePastedMatrix(QGuiApplication::clipboard()->text().toStdString());
        sandbox::paste(input, slot_, std::max(0, currentRow()), std::max(0, currentColumn()), pasted.values);
        if (slot_.rows == sandbox::Queries &&
            std::ssize(pasted.rowLabels) == lengthOf(input, sandbox::Queries))
            input.tokens = pasted.rowLabels;
        for (const auto& messages : {pasted.warnings, pasted.account})
            for (const Message& message : messages)
                account << i18n(message);
    }));
    if (!account.isEmpty())
        workspace_.warn(account.join(' '));
}

} // namespace attnlab
