#include "ui/window/import/reading_dialog.h"

#include "ui/window/style.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace attnlab {
namespace {

const std::pair<const char*, const char*> encodings[] = {
    {"gb18030", I18N_NOOP("Simplified Chinese (GBK)")},
    {"big5", I18N_NOOP("Traditional Chinese (Big5)")},
    {"shift_jis", I18N_NOOP("Japanese (Shift JIS)")},
    {"cp949", I18N_NOOP("Korean (CP949)")},
    {"cp1252", I18N_NOOP("Western European (Windows-1252)")},
    {"macintosh", I18N_NOOP("Western European (Mac)")},
    {"cp1250", I18N_NOOP("Central European (Windows-1250)")},
    {"cp1251", I18N_NOOP("Cyrillic (Windows-1251)")},
    {"cp1253", I18N_NOOP("Greek (Windows-1253)")},
    {"cp1254", I18N_NOOP("Turkish (Windows-1254)")},
    {"cp1255", I18N_NOOP("Hebrew (Windows-1255)")},
    {"cp1256", I18N_NOOP("Arabic (Windows-1256)")},
    {"cp1257", I18N_NOOP("Baltic (Windows-1257)")},
    {"cp1258", I18N_NOOP("Vietnamese (Windows-1258)")},
    {"cp874", I18N_NOOP("Thai (Windows-874)")},
    {"utf-16le", I18N_NOOP("UTF-16 with no byte-order mark")}};

void offerAnswers(QComboBox& box, const QString& yes, const QString& no, std::optional<bool> answer) {
    box.addItems({i18n("Tell from the file"), yes, no});
    box.setCurrentIndex(!answer ? 0 : *answer ? 1 : 2);
}

std::optional<bool> answerIn(const QComboBox& box) {
    return box.currentIndex() > 0 ? std::optional(box.currentIndex() == 1) : std::nullopt;
}

QColor labelFill(const Theme& theme) {
    return theme.tint(theme.query, 0.22);
}

} // namespace

ReadingDialog::ReadingDialog(const QString& path, Content content, const TextOptions& options,
                             const Theme& theme, QWidget* parent)
    : QDialog(parent), path_(path), content_(content), theme_(theme), table_(new QTableWidget),
      encoding_(new QComboBox(this)), header_(new QComboBox(this)), index_(new QComboBox(this)),
      form_(new QComboBox(this)), cause_(makeLabel()), account_(makeLabel({}, "quiet")) {
    setObjectName("reading");
    setWindowTitle(i18n("How to read %1", QFileInfo(path).fileName()));
    reader_.setMaxThreadCount(1);
    table_->setObjectName("lines");
    table_->setAccessibleName(i18n("Preview"));
    table_->setEditTriggers(QTableWidget::NoEditTriggers);
    table_->setSelectionMode(QTableWidget::NoSelection);
    table_->setTabKeyNavigation(false);
    table_->setWordWrap(false);
    // A wrong encoding calls up fallbacks for many scripts. In a font like no other, they go with the dialog.
    QFont ownFont = font();
    ownFont.setStyleStrategy(QFont::PreferAntialias);
    table_->setFont(ownFont);
    table_->horizontalHeader()->hide();
    table_->horizontalHeader()->setMinimumSectionSize(56);
    table_->verticalHeader()->setStyleSheet(
        QString("QHeaderView, QHeaderView::section { background: %1; color: %2; border: none }"
                "QHeaderView::section { padding: 0 8px }")
            .arg(theme.panel.name(), theme.muted.name()));
    cause_->setObjectName("cause");
    cause_->setStyleSheet("font-weight: bold");
    account_->setObjectName("account");
    for (QLabel* label : {cause_, account_})
        label->setWordWrap(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    confirm_ = buttons->addButton(i18n("Open"), QDialogButtonBox::AcceptRole);
    confirm_->setObjectName("open");
    confirm_->setProperty("role", "primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    // Of one width, so that the choices don't move as the messages change.
    auto* panel = new QWidget;
    auto* side = new QVBoxLayout(panel);
    side->setContentsMargins({});
    side->addLayout(makeChoices(options));
    side->addWidget(cause_);
    side->addWidget(account_);
    side->addStretch();
    panel->setFixedWidth(std::max(420, side->itemAt(0)->sizeHint().width()));
    auto* grid = new QGridLayout(this);
    grid->setSpacing(16);
    grid->addWidget(table_, 0, 0);
    grid->addWidget(panel, 0, 1);
    if (content == Content::Arrays)
        grid->addLayout(makeLegend(), 1, 0);
    grid->addWidget(buttons, 1, 1);
    grid->setColumnStretch(0, 1);
    resize(980, 500);
    encoding_->setFocus();
    refresh();
}

ReadingDialog::~ReadingDialog() {
    ++latestPreview_;
    reader_.waitForDone();
}

TextOptions ReadingDialog::options() const {
    return {encoding_->currentData().toString().toStdString(), answerIn(*header_), answerIn(*index_),
            answerIn(*form_)};
}

QFormLayout* ReadingDialog::makeChoices(const TextOptions& options) {
    encoding_->addItem("Unicode", QString());
    for (const auto& [name, title] : encodings)
        encoding_->addItem(i18n(title), name);
    encoding_->setMaxVisibleItems(encoding_->count());
    encoding_->setCurrentIndex(std::max(0, encoding_->findData(asText(options.encoding))));
    offerAnswers(*header_, i18n("Holds labels"), i18n("Holds no labels"), options.header);
    offerAnswers(*index_, i18n("Holds labels"), i18n("Holds no labels"), options.index);
    offerAnswers(*form_, i18n("Long: a line for each pair"), i18n("Matrix: a line for each query"),
                 options.longForm);
    // A long table has no first column of labels.
    connect(form_, &QComboBox::currentIndexChanged, this, [this] { index_->setCurrentIndex(0); });

    auto* choices = new QFormLayout;
    for (const auto& [box, name, title] : {std::tuple(encoding_, "encoding", i18n("Text encoding")),
                                           {header_, "header", i18n("First row")},
                                           {index_, "index", i18n("First column")},
                                           {form_, "long", i18n("Form of the table")}}) {
        box->setObjectName(name);
        if (box == encoding_ || content_ == Content::Arrays)
            choices->addRow(title, box);
        else
            box->hide();
        connect(box, &QComboBox::currentIndexChanged, this, &ReadingDialog::refresh);
    }
    return choices;
}

QLayout* ReadingDialog::makeLegend() const {
    QLabel* labels = makeLabel(i18n("Taken for labels"));
    labels->setStyleSheet("font-weight: bold; padding: 3px 8px; background: " + labelFill(theme_).name());
    QLabel* leftOut = makeLabel(i18n("Left out"), "quiet");
    leftOut->setStyleSheet("text-decoration: line-through; padding: 3px 8px");
    auto* row = new QHBoxLayout;
    row->addWidget(labels, 0, Qt::AlignVCenter);
    row->addWidget(leftOut, 0, Qt::AlignVCenter);
    row->addStretch();
    return row;
}

void ReadingDialog::refresh() {
    confirm_->setEnabled(false);
    reader_.start([this, job = ++latestPreview_, options = options()] {
        if (job != latestPreview_)
            return;
        TextPreview preview;
        try {
            preview = (content_ == Content::Tokens  ? previewTokens
                       : content_ == Content::Texts ? previewTexts
                                                    : previewArrays)(toPath(path_), options);
        } catch (const std::bad_alloc&) {
            preview.fault = Message("There is not enough memory for this.");
        }
        QMetaObject::invokeMethod(this, [this, job, preview] {
            if (job == latestPreview_)
                showPreview(preview);
        });
    });
}

void ReadingDialog::showPreview(const TextPreview& preview) {
    showLines(preview.lines);
    QStringList account;
    for (const Message& message : preview.account)
        account << i18n(message);
    account_->setText(account.join('\n'));
    cause_->setText(preview.fault ? i18n(*preview.fault) : QString());
    cause_->setVisible(preview.fault.has_value());
    for (QComboBox* box : {header_, index_, form_})
        box->setEnabled(answerIn(*box) || (preview.isTable && !(box == index_ && preview.isLong)));
    confirm_->setEnabled(!preview.fault);
    confirm_->setDefault(true);
}

void ReadingDialog::showLines(const std::vector<TextPreview::Line>& lines) {
    constexpr int widestColumn = 180;
    table_->clear();
    table_->setRowCount(static_cast<int>(lines.size()));
    table_->setColumnCount(0);
    for (int row = 0; const TextPreview::Line& line : lines) {
        table_->setVerticalHeaderItem(row, new QTableWidgetItem(asText(line.number)));
        table_->setColumnCount(std::max(table_->columnCount(), static_cast<int>(line.cells.size())));
        for (int column = 0; const TextPreview::Cell& cell : line.cells) {
            auto* item = new QTableWidgetItem(asText(cell.text));
            QFont font = table_->font();
            font.setBold(cell.part == TextPreview::Part::Label);
            font.setStrikeOut(cell.part == TextPreview::Part::LeftOut);
            item->setFont(font);
            if (font.bold())
                item->setBackground(labelFill(theme_));
            if (font.strikeOut())
                item->setForeground(theme_.muted);
            table_->setItem(row, column++, item);
        }
        ++row;
    }
    table_->horizontalHeader()->setStretchLastSection(table_->columnCount() == 1);
    table_->resizeColumnsToContents();
    for (int column = 0; column < table_->columnCount() && table_->columnCount() > 1; ++column)
        table_->setColumnWidth(column, std::min(table_->columnWidth(column) + 8, widestColumn));
}

} // namespace attnlab
