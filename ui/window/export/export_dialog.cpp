#include "ui/window/export/export_dialog.h"

#include "ui/export/export_slide.h"
#include "ui/export/html/html_deck.h"
#include "ui/figures/paint.h"
#include "ui/window/export/copy_command.h"
#include "ui/window/export/save_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace attnlab {
namespace {

constexpr QSize previewSize(660, 440);

struct SizePreset {
    const char* title;
    PictureOptions options;
};

const SizePreset sizePresets[] = {{I18N_NOOP("16:9 slide"), {1920, PictureOptions::Unit::Pixels}},
                                  {I18N_NOOP("One paper column"), {85, PictureOptions::Unit::Millimetres}},
                                  {I18N_NOOP("Two paper columns"), {175, PictureOptions::Unit::Millimetres}}};

QBrush chequers() {
    QImage tile(2, 2, QImage::Format_RGB32);
    tile.fill(0xf4f4f4U);
    tile.setPixel(0, 0, 0xffd8d8d8U);
    tile.setPixel(1, 1, 0xffd8d8d8U);
    return tile.scaled(16, 16);
}

template <class Widget, class... Arguments>
Widget* named(const char* name, const Arguments&... arguments) {
    auto* widget = new Widget(arguments...);
    widget->setObjectName(name);
    return widget;
}

} // namespace

ExportDialog::ExportDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), workspace_(workspace), step_(workspace.scene().step), make_(workspace.slideMaker()),
      format_(named<QComboBox>("format")), preset_(named<QComboBox>("preset")),
      width_(named<QDoubleSpinBox>("width")), unit_(named<QComboBox>("unit")), dpi_(named<QSpinBox>("dpi")),
      dark_(named<QCheckBox>("dark", i18n("Dark theme"))),
      transparent_(named<QCheckBox>("transparent", i18n("Transparent background"))),
      title_(named<QCheckBox>("title", i18n("With the title"))),
      caption_(named<QCheckBox>("caption", i18n("With the caption"))),
      inspector_(named<QCheckBox>("withInspector", i18n("With the inspector"))),
      notices_(named<QCheckBox>("withNotices", i18n("With the notices"))),
      footer_(named<QCheckBox>("withFooter", i18n("With the footer"))),
      outline_(named<QCheckBox>("outline", i18n("SVG text as outlines"))), preview_(named<QLabel>("preview")),
      size_(named<QLabel>("size")) {
    setWindowTitle(i18n("Export the figure"));
    builder_.setMaxThreadCount(1);
    preview_->setFixedSize(previewSize);
    preview_->setAccessibleName(i18n("Preview"));
    size_->setProperty("role", "quiet");
    size_->setTextFormat(Qt::PlainText);
    size_->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* confirm = buttons->addButton(i18n("Save…"), QDialogButtonBox::AcceptRole);
    confirm->setObjectName("save");
    confirm->setProperty("role", "primary");
    QPushButton* copy = buttons->addButton(i18n("Copy as command"), QDialogButtonBox::ActionRole);
    copy->setObjectName("copyCommand");
    connect(copy, &QPushButton::clicked, this, [this] {
        rememberSettings();
        copyAsCommand(workspace_, make_, setup(), pictureOptions(), format_->currentText().toLower());
        accept();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->setSpacing(16);
    grid->addWidget(preview_, 0, 0);
    grid->addLayout(makeForm(), 0, 1);
    grid->addWidget(size_, 1, 0);
    grid->addWidget(buttons, 1, 1);
    applyPreset(0);
    restoreSettings();
}

ExportDialog::~ExportDialog() {
    ++latestPreview_;
    builder_.waitForDone();
}

QFormLayout* ExportDialog::makeForm() {
    format_->addItems({"PNG", "SVG", "PDF"});
    if (workspace_.slide()->numbers)
        format_->addItems({"CSV", "NPY"});
    format_->addItem("HTML");
    for (const SizePreset& preset : sizePresets)
        preset_->addItem(i18n(preset.title));
    unit_->addItems({"px", "mm"});
    width_->setRange(16, maxImageSide);
    dpi_->setRange(18, 2400);
    for (QCheckBox* box : {title_, caption_, inspector_, notices_, footer_, outline_})
        box->setChecked(true);

    auto* form = new QFormLayout;
    form->addRow(i18n("Format"), format_);
    form->addRow(i18n("Size"), preset_);
    form->addRow(i18n("Width"), width_);
    form->addRow(i18n("Unit"), unit_);
    form->addRow("dpi", dpi_);
    for (QCheckBox* box : {dark_, transparent_, title_, caption_, inspector_, notices_, footer_, outline_}) {
        form->addRow(box);
        connect(box, &QCheckBox::toggled, this, &ExportDialog::refresh);
    }
    connect(preset_, &QComboBox::activated, this, &ExportDialog::applyPreset);
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(width_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::refresh);
    connect(dpi_, &QSpinBox::valueChanged, this, &ExportDialog::refresh);
    connect(unit_, &QComboBox::activated, this, [this](int unit) {
        // The picture keeps its size in the other unit.
        const double pixelsPerMillimetre = dpi_->value() / 25.4;
        if (unit != width_->decimals())
            width_->setValue(unit == 0 ? width_->value() * pixelsPerMillimetre
                                       : width_->value() / pixelsPerMillimetre);
        width_->setDecimals(unit);
    });
    return form;
}

void ExportDialog::applyPreset(int index) {
    const PictureOptions& options = sizePresets[index].options;
    unit_->setCurrentIndex(static_cast<int>(options.unit));
    width_->setDecimals(unit_->currentIndex());
    dpi_->setValue(options.resolution());
    width_->setValue(options.width);
    refresh();
}

void ExportDialog::restoreSettings() {
    QSettings settings;
    settings.beginGroup("export");
    for (QComboBox* list : {format_, preset_, unit_})
        if (const int index = settings.value(list->objectName(), -1).toInt();
            index >= 0 && index < list->count())
            list->setCurrentIndex(index);
    width_->setDecimals(unit_->currentIndex());
    width_->setValue(settings.value("width", width_->value()).toDouble());
    dpi_->setValue(settings.value("dpi", dpi_->value()).toInt());
    for (QCheckBox* box : findChildren<QCheckBox*>())
        box->setChecked(settings.value(box->objectName(), box->isChecked()).toBool());
    refresh();
}

void ExportDialog::rememberSettings() const {
    QSettings settings;
    settings.beginGroup("export");
    for (const QComboBox* list : {format_, preset_, unit_})
        settings.setValue(list->objectName(), list->currentIndex());
    settings.setValue("width", width_->value());
    settings.setValue("dpi", dpi_->value());
    for (const QCheckBox* box : findChildren<QCheckBox*>())
        settings.setValue(box->objectName(), box->isChecked());
}

PictureOptions ExportDialog::pictureOptions() const {
    return {width_->value(), static_cast<PictureOptions::Unit>(unit_->currentIndex()), dpi_->value(),
            transparent_->isChecked(), outline_->isChecked()};
}

PageSetup ExportDialog::setup() const {
    return {.theme = dark_->isChecked() ? &darkTheme() : &lightTheme(),
            .size = layoutSizeFor(pictureOptions()),
            .title = title_->isChecked(),
            .caption = caption_->isChecked(),
            .footer = footer_->isChecked(),
            .notices = notices_->isChecked(),
            .inspector = inspector_->isChecked()};
}

void ExportDialog::refresh() {
    outline_->setEnabled(format_->currentText() == "SVG");
    for (QWidget* ofPictures :
         QWidgetList{preset_, width_, unit_, dpi_, transparent_, inspector_, notices_, footer_})
        ofPictures->setEnabled(format_->currentText() != "HTML");
    builder_.start([this, job = ++latestPreview_, setup = setup()] {
        const auto isStale = [this, job] { return job != latestPreview_; };
        try {
            if (!isStale())
                QMetaObject::invokeMethod(this,
                                          [this, slide = make_(setup, isStale)] { showPreview(slide); });
        } catch (const std::exception& failure) {
            if (!isStale())
                QMetaObject::invokeMethod(this,
                                          [this, message = describe(failure)] { size_->setText(message); });
        }
    });
}

void ExportDialog::showPreview(const Slide& slide) {
    const PictureOptions options = pictureOptions();
    const QRectF target({}, previewSize);
    QPixmap picture(previewSize * devicePixelRatioF());
    picture.setDevicePixelRatio(devicePixelRatioF());
    picture.fill(workspace_.theme().rule);
    QPainter painter(&picture);
    painter.fillRect(fitInto(slide.figure, grown(target, -8)).mapRect(slide.figure.frame),
                     options.transparent ? chequers() : slide.figure.theme().background);
    paint(painter, slide.figure, grown(target, -8));
    painter.end();
    preview_->setPixmap(picture);

    const double inchesPerUnit = options.inches() / slide.figure.frame.width();
    const QSize pixels = (slide.figure.frame.size() * inchesPerUnit * options.resolution()).toSize();
    const QSize millimetres = (slide.figure.frame.size() * inchesPerUnit * 25.4).toSize();
    size_->setText(i18n("%1 × %2 px, %3 × %4 mm; the smallest text is %5 pt", pixels.width(), pixels.height(),
                        millimetres.width(), millimetres.height(),
                        formatNumber(textSize::smallest * inchesPerUnit * 72, 1)));
}

void ExportDialog::save() {
    const QString path = askWhereToSave(this, step_, format_->currentText().toLower());
    if (path.isEmpty())
        return;
    rememberSettings();
    workspace_.runInBackground([path, make = make_, setup = setup(), options = pictureOptions(),
                                isPage = format_->currentText() == "HTML"] {
        if (isPage)
            exportAsPage(make(setup, {}), path, setup);
        else
            exportSlide(make(setup, {}), path, options);
        return savedMessage(path);
    });
    accept();
}

} // namespace attnlab
