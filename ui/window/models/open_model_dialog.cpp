#include "ui/window/models/open_model_dialog.h"

#include "ui/library/hub/cache.h"
#include "ui/library/models.h"
#include "ui/window/style.h"
#include "ui/words/i18n.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>

#include <atomic>
#include <mutex>

namespace attnlab {
namespace {

constexpr std::pair<const char*, const char*> suggestedModels[] = {
    {"distilbert/distilgpt2", I18N_NOOP("A smaller GPT-2: continues English text")},
    {"openai-community/gpt2", I18N_NOOP("A decoder: continues English text")},
    {"google-bert/bert-base-uncased", I18N_NOOP("An encoder: fills in [MASK] in English")},
    {"google-bert/bert-base-multilingual-cased", I18N_NOOP("BERT for many languages, Chinese among them")},
    {"google-t5/t5-small", I18N_NOOP("An encoder and a decoder: translates and summarises")},
    {"HuggingFaceTB/SmolLM2-135M-Instruct", I18N_NOOP("Llama-style: rotary positions and shared keys")}};

constexpr int progressSteps = 1000;

} // namespace

/// Shared with the worker, which may outlive the dialog. The worker owns the plain fields until `finished`.
struct OpenModelDialog::Job {
    std::atomic<bool> stopped = false;
    std::atomic<bool> finished = false;
    std::atomic<qint64> bytes = 0; ///< 0 again once it has been shown.
    std::optional<DownloadPlan> offer;
    QString failure;

    StopRequested stop() {
        return [this] { return stopped.load(); };
    }

    HubSettings settings() {
        HubSettings settings = hubSettings();
        settings.waiting = [this](const QString& why) {
            const std::scoped_lock lock(mutex_);
            wait_ = why;
        };
        return settings;
    }

    /// Why the worker has begun to wait, if it has since the last call.
    QString takeWait() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(wait_, {});
    }

private:
    std::mutex mutex_;
    QString wait_;
};

OpenModelDialog::OpenModelDialog(std::function<void(const QString&)> opened, QWidget* parent)
    : QDialog(parent), opened_(std::move(opened)), name_(new QLineEdit), suggestions_(makeSuggestions()),
      status_(makeLabel()), progress_(new QProgressBar), proceed_(makeButton({}, "primary")) {
    setWindowTitle(i18n("Open a pretrained model"));
    setObjectName("openModel");
    name_->setObjectName("modelName");
    name_->setAccessibleName(i18n("A Hugging Face name or a folder"));
    name_->setPlaceholderText(name_->accessibleName());
    status_->setObjectName("modelStatus");
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    status_->setWordWrap(true);
    status_->setAlignment(Qt::AlignTop);
    status_->setMinimumHeight(4 * status_->fontMetrics().lineSpacing());
    progress_->setAccessibleName(i18n("Progress"));
    progress_->setTextVisible(false);
    proceed_->setObjectName("proceed");
    proceed_->setDefault(true);
    QPushButton* cancel = makeButton(i18n("Cancel"));

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(progress_, 100);
    buttons->addStretch(1);
    buttons->addWidget(cancel);
    buttons->addWidget(proceed_);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(12);
    column->addWidget(name_);
    column->addWidget(suggestions_, 1);
    column->addWidget(status_);
    column->addLayout(buttons);
    resize(620, 540);

    connect(name_, &QLineEdit::textChanged, this, [this] {
        offer_.reset();
        showIdle({});
    });
    connect(proceed_, &QPushButton::clicked, this, &OpenModelDialog::proceed);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(&watch_, &QTimer::timeout, this, &OpenModelDialog::watchJob);
    showIdle(i18n("Choose a model or type its name. Nothing is downloaded until you have seen its size."));
}

OpenModelDialog::~OpenModelDialog() {
    if (job_)
        job_->stopped = true;
}

QListWidget* OpenModelDialog::makeSuggestions() {
    auto* list = new QListWidget;
    list->setAccessibleName(i18n("Suggested models"));
    list->setSpacing(3);
    for (const auto& [name, about] : suggestedModels) {
        const QString title = cachedModelFolder(name) ? i18n("%1 (on this computer)", QString(name)) : name;
        auto* item = new QListWidgetItem(title + '\n' + i18n(about), list);
        item->setData(Qt::UserRole, name);
    }
    connect(list, &QListWidget::itemSelectionChanged, this, [this, list] {
        for (const QListWidgetItem* item : list->selectedItems())
            name_->setText(item->data(Qt::UserRole).toString());
    });
    connect(list, &QListWidget::itemDoubleClicked, this,
            [this](const QListWidgetItem* item) { enter(item->data(Qt::UserRole).toString()); });
    return list;
}

void OpenModelDialog::enter(const QString& name) {
    name_->setText(name);
    offer_.reset();
    proceed();
}

void OpenModelDialog::done(int result) {
    watch_.stop();
    if (job_)
        job_->stopped = true;
    QDialog::done(result);
}

void OpenModelDialog::proceed() {
    const QString name = name_->text().trimmed();
    if (offer_) {
        start(i18n("Downloading %1…", name), [plan = *offer_](Job& job) {
            download(
                plan, job.settings(), [&](qint64 bytes) { job.bytes = bytes; }, job.stop());
            openModel(plan.name, job.stop());
        });
        return;
    }
    start(i18n("Opening %1…", name), [name](Job& job) {
        if (needsDownload(name))
            job.offer = planDownload(name, job.settings(), job.stop());
        else
            openModel(name, job.stop());
    });
}

void OpenModelDialog::start(const QString& status, std::function<void(Job&)> work) {
    constexpr int watchMilliseconds = 50;
    status_->setText(status);
    progress_->setRange(0, offer_ ? progressSteps : 0);
    progress_->show();
    // With the focus on Cancel, a second Enter would close the dialog.
    setFocus();
    for (QWidget* input : std::initializer_list<QWidget*>{name_, suggestions_, proceed_})
        input->setEnabled(false);
    job_ = std::make_shared<Job>();
    threads().start([job = job_, work = std::move(work)] {
        try {
            work(*job);
        } catch (const std::exception& failure) {
            job->failure = describe(failure);
        }
        job->finished = true;
    });
    watch_.start(watchMilliseconds);
}

QThreadPool& OpenModelDialog::threads() {
    static auto* pool = new QThreadPool(QCoreApplication::instance());
    return *pool;
}

void OpenModelDialog::watchJob() {
    if (const qint64 bytes = job_->bytes.exchange(0); offer_ && bytes > 0) {
        progress_->setValue(static_cast<int>(progressSteps * bytes / offer_->totalBytes));
        status_->setText(i18n("Downloaded %1 of %2. If you cancel, the next try goes on from here.",
                              sizeText(bytes), sizeText(offer_->totalBytes)));
    }
    if (const QString wait = job_->takeWait(); !wait.isEmpty())
        status_->setText(wait);
    if (!job_->finished)
        return;
    watch_.stop();
    offer_ = job_->offer;
    if (offer_) {
        showIdle(i18n("%1 is not on this computer yet. It needs %2 from %3, which will be kept in %4.",
                      offer_->name, sizeText(offer_->missingBytes), hubSettings().endpoint.host(),
                      QDir::toNativeSeparators(hubSettings().cache)));
    } else if (!job_->failure.isEmpty()) {
        showIdle(job_->failure);
    } else {
        opened_(name_->text().trimmed());
        accept();
    }
    name_->setFocus();
}

void OpenModelDialog::showIdle(const QString& status) {
    status_->setText(status);
    progress_->hide();
    name_->setEnabled(true);
    suggestions_->setEnabled(true);
    proceed_->setEnabled(!name_->text().trimmed().isEmpty());
    proceed_->setText(offer_ ? i18n("Download %1", sizeText(offer_->missingBytes)) : i18n("Open"));
}

} // namespace attnlab
