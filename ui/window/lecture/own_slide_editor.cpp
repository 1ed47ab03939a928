#include "ui/window/lecture/own_slide_editor.h"

#include "ui/course/own_words.h"
#include "ui/markdown/blocks.h"
#include "ui/own/controls.h"
#include "ui/own/pictures.h"
#include "ui/window/style.h"

#include <QBuffer>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace attnlab {
namespace {

const QStringList typingFamilies{"DejaVu Sans Mono", "Menlo", "Consolas", "Noto Sans Mono CJK SC"};

void showOnOwnSlides(QWidget* widget, Workspace& workspace) {
    const auto follow = [widget, &workspace] { widget->setVisible(workspace.scene().step == own::stepId); };
    QObject::connect(&workspace, &Workspace::sceneChanged, widget, follow);
    // Not shown outright, or it would be a window of its own until it has a parent.
    if (workspace.scene().step != own::stepId)
        widget->hide();
}

class OwnSlideText : public QPlainTextEdit {
public:
    OwnSlideText(Workspace& workspace, const LectureDocument& document)
        : workspace_(workspace), document_(document) {
        setObjectName("ownMarkdown");
        setAccessibleName(i18n("The slide, in Markdown"));
        setPlaceholderText(accessibleName());
        setTabChangesFocus(true);
        setStyleSheet("QPlainTextEdit { font-size: 15px; font-family: '" + typingFamilies.join("', '") +
                      "'; }");
        connect(this, &QPlainTextEdit::textChanged, this, &OwnSlideText::submit);
        connect(&workspace, &Workspace::sceneChanged, this, &OwnSlideText::showScene);
        showScene();
    }

    void choosePicture() {
        const QString path =
            QFileDialog::getOpenFileName(this, i18n("Add a picture"), folder().path(),
                                         i18n("Picture files") + " (*.png *.jpg *.jpeg *.gif *.svg)");
        if (!path.isEmpty())
            addPicture(path, QFileInfo(path).fileName());
    }

    void addParagraph(const QString& text) {
        moveCursor(QTextCursor::EndOfBlock);
        insertPlainText((textCursor().atBlockStart() ? "\n" : "\n\n") + text + '\n');
        setFocus();
    }

protected:
    bool canInsertFromMimeData(const QMimeData* data) const override {
        return data->hasImage() || data->hasUrls() || QPlainTextEdit::canInsertFromMimeData(data);
    }

    void insertFromMimeData(const QMimeData* data) override {
        if (const QUrl url = data->urls().value(0); url.isLocalFile())
            return addPicture(url.toLocalFile(), url.fileName());
        if (!data->hasImage() || (data->hasText() && !data->hasUrls()))
            return QPlainTextEdit::insertFromMimeData(data);
        QBuffer file;
        qvariant_cast<QImage>(data->imageData()).save(&file, "PNG");
        addPicture("data:," + QString::fromLatin1(file.data().toBase64()), "picture.png");
    }

private:
    QDir folder() const {
        return document_.path().isEmpty() ? QDir::current() : QFileInfo(document_.path()).dir();
    }

    void addPicture(const QString& address, QString name) {
        static const QRegularExpression awkward(R"([()<>"'\s])");
        workspace_.attempt([&] {
            const QString stored = own::storedPicture(address, folder());
            name.replace(awkward, "-");
            const QString wanted = name;
            for (int number = 2; known_.contains(name) && known_.value(name) != stored; ++number)
                name = asText(number) + '-' + wanted;
            known_[name] = stored;
            addParagraph("![](" + name + ')');
        });
    }

    /// The slide itself says what is wrong with the others.
    QJsonObject picturesFor(const QString& text) const {
        QJsonObject pictures;
        markdown::Spans spans;
        try {
            spans = markdown::spansIn(markdown::blocksOf(text));
        } catch (const Error&) {
            return own::controls::pictures.in(workspace_.scene());
        }
        for (const markdown::Span& span : spans) {
            try {
                if (span.kind == markdown::Span::Kind::Picture)
                    pictures[span.text] = known_.contains(span.text)
                                              ? known_[span.text]
                                              : own::storedPicture(span.text, folder());
            } catch (const Error&) {
                continue;
            }
        }
        return pictures;
    }

    void submit() {
        if (workspace_.scene().step != own::stepId)
            return;
        const QString text = toPlainText();
        workspace_.apply([&](Scene& scene) { scene = ownScene(scene, text, picturesFor(text)); },
                         "own words");
        workspace_.keepDraft();
    }

    void showScene() {
        const Scene& scene = workspace_.scene();
        if (scene.step != own::stepId)
            return;
        const QJsonObject pictures = own::controls::pictures.in(scene);
        for (auto picture = pictures.begin(); picture != pictures.end(); ++picture)
            known_.insert(picture.key(), picture.value());
        if (const QString text = own::controls::words.in(scene).value_or(QString()); text != toPlainText()) {
            const QSignalBlocker quiet(this);
            setPlainText(text);
            moveCursor(QTextCursor::End);
        }
    }

    Workspace& workspace_;
    const LectureDocument& document_;
    QJsonObject known_; ///< Every picture seen here, so that one can be cut and pasted, or its name retyped.
};

} // namespace

QWidget* makeOwnSlideEditor(Workspace& workspace, const LectureDocument& document) {
    auto* editor = new QWidget;
    editor->setObjectName("ownSlideEditor");
    editor->setFixedHeight(200);
    auto* text = new OwnSlideText(workspace, document);
    QPushButton* picture = makeButton(i18n("Add a picture") + "…");
    picture->setObjectName("addPicture");
    QPushButton* formula = makeButton(i18n("Add a formula"));
    formula->setObjectName("addFormula");
    QObject::connect(picture, &QPushButton::clicked, text, [text] { text->choosePicture(); });
    QObject::connect(formula, &QPushButton::clicked, text, [text] {
        text->addParagraph(R"($$\mathrm{softmax}\left(\frac{QK^\top}{\sqrt{d_k}}\right)V$$)");
    });
    auto* buttons = new QVBoxLayout;
    buttons->addWidget(picture);
    buttons->addWidget(formula);
    buttons->addStretch();
    auto* row = new QHBoxLayout(editor);
    row->setContentsMargins(12, 6, 12, 10);
    row->addWidget(text, 1);
    row->addLayout(buttons);
    showOnOwnSlides(editor, workspace);
    return editor;
}

QWidget* makeMarkdownReminder(Workspace& workspace) {
    QLabel* reminder =
        makeLabel(QStringList{i18n("Type your slide in the box under it, in Markdown:"),
                              i18n("# A title\n## A heading"), i18n("- A point\n1. A numbered point"),
                              i18n("**bold**, *italic*, `code`"),
                              i18n("$d_k$ within a line\n$$\\frac{a}{b}$$ on its own"),
                              i18n("![w:400](picture.png)\n![bg right](picture.png)"),
                              i18n("Paste or drop a picture into the box.")}
                      .join("\n\n"),
                  "quiet");
    reminder->setFixedWidth(232);
    reminder->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    reminder->setWordWrap(true);
    reminder->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    reminder->setMargin(6);
    showOnOwnSlides(reminder, workspace);
    return reminder;
}

} // namespace attnlab
