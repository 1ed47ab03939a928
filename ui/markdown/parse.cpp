// md4c reads the text with a numbered stand-in for each Piece, and these put the pieces back.

#include "ui/markdown/blocks.h"
#include "ui/markdown/html.h"
#include "ui/markdown/pieces.h"
#include "ui/words/i18n.h"

#include <QHash>
#include <QRegularExpression>
#include <QTextDocumentFragment>

#include <md4c.h>

#include <optional>

namespace attnlab::markdown {
namespace {

constexpr std::size_t deepestBlock = 40;
/// A short row is filled up, so a table's cells can be the square of its characters.
constexpr int mostTableCells = 2'000;
/// A few bytes can be a picture that fills 25 MiB.
constexpr int mostSlidePictures = 64;
// Noncharacters, which Unicode sets aside for a program's inner use.
constexpr QChar standInStart(0xFDD0), standInEnd(0xFDD1);

QString utf8Text(const char* text, MD_SIZE size) {
    return QString::fromUtf8(text, size);
}

bool isFormula(const Piece& piece) {
    return piece.kind == Piece::Kind::Formula || piece.kind == Piece::Kind::DisplayedFormula;
}

/// GitHub needs one dash under each heading of a table, and md4c before 0.5 three.
QString withLongTableRules(const QString& text) {
    static const QRegularExpression rule(
        R"((?<=\n)(?:> ?)*+ {0,3}+(?!- )(?=.*\|)\|?+(?: *+:?-++:? *+(?:\||$))++ *+$)",
        QRegularExpression::MultilineOption),
        shortRun("(?<!-)--?(?!-)");
    QString longer;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : rule.globalMatch(text)) {
        longer += text.mid(done, match.capturedStart() - done) + match.captured().replace(shortRun, "---");
        done = match.capturedEnd();
    }
    return longer + text.mid(done);
}

class Parser {
public:
    Parser(QString text, int firstLine)
        : source_(text.remove(standInStart).remove(standInEnd)), firstLine_(firstLine),
          pieces_(piecesOf(source_, firstLine)) {}

    Blocks blocks() {
        const QString text = withStandIns();
        characters_ = text.size();
        for (const Piece& piece : pieces_)
            characters_ += isFormula(piece) ? piece.content.size() : piece.options.size();
        requireWithinLimits();
        MD_PARSER parser{};
        parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS | MD_FLAG_NOHTML;
        parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
            return static_cast<Parser*>(self)->enter(type, detail);
        };
        parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) {
            return static_cast<Parser*>(self)->leave(type);
        };
        parser.enter_span = [](MD_SPANTYPE type, void* detail, void* self) {
            return static_cast<Parser*>(self)->mark(type, detail, true);
        };
        parser.leave_span = [](MD_SPANTYPE type, void* detail, void* self) {
            return static_cast<Parser*>(self)->mark(type, detail, false);
        };
        parser.text = [](MD_TEXTTYPE type, const MD_CHAR* bytes, MD_SIZE size, void* self) {
            return static_cast<Parser*>(self)->add(type, utf8Text(bytes, size));
        };
        const QByteArray bytes = text.toUtf8();
        const int stopped = md_parse(bytes.constData(), static_cast<MD_SIZE>(bytes.size()), &parser, this);
        requireWithinLimits();
        if (stopped != 0)
            throw std::bad_alloc();
        return withDivisionsResolved(std::move(open_.front().children));
    }

private:
    /// No exception may pass through md4c, so its callbacks only ask this, and stop it.
    std::optional<Message> limitPassed() const {
        if (characters_ > maxSlideCharacters)
            return Message("A slide may have at most %1 characters. Part it with “---”.", maxSlideCharacters);
        if (tooDeep_)
            return Message("This slide’s lists and quotations are nested too deeply.");
        if (cells_ > mostTableCells)
            return Message("A slide’s tables may have at most %1 cells. Part it with “---”.", mostTableCells);
        if (pictures_.size() > mostSlidePictures)
            return Message("A slide may have at most %1 different pictures. Part it with “---”.",
                           mostSlidePictures);
        return std::nullopt;
    }

    void requireWithinLimits() const {
        if (const std::optional<Message> cause = limitPassed())
            throw Error("Line %1: %2", firstLine_, i18n(*cause));
    }

    QString withStandIns() const {
        // CommonMark sees no emphasis in **注意：**后面, for want of a space. An empty stand-in is a letter
        // to it.
        static const QRegularExpression byWideMark(
            R"((?<=[，。：；！？、）》”】])(?=\*)|(?<=\*)(?=[（《“【]))");
        static const QRegularExpression nextIndent(R"(\G\s*\n([ \t]*)\S)");
        QString text, indent; // What is indented under a tag is not meant as code.
        BlockTags tags;
        qsizetype done = 0;
        const auto upTo = [&](qsizetype end) {
            return source_.mid(done, end - done).replace('\n' + indent, "\n");
        };
        const auto copyUpTo = [&](qsizetype end) {
            text += withLongTableRules(upTo(end)).replace(byWideMark, QString(standInStart) + standInEnd);
        };
        for (qsizetype i = 0; i < pieces_.size() && text.size() <= maxSlideCharacters; ++i) {
            const Piece& piece = pieces_[i];
            const QString standIn = standInStart + asText(i) + standInEnd;
            copyUpTo(piece.start);
            done = piece.start;
            if (piece.kind == Piece::Kind::Code) {
                text += upTo(piece.end);
            } else if (const auto block =
                           piece.kind == Piece::Kind::Tag ? tags.markdownFor(piece.content) : std::nullopt) {
                text += piece.content.endsWith("div") ? *block + standIn + *block : *block;
                indent = nextIndent.match(source_.mid(piece.end, 200)).captured(1);
            } else if (piece.kind != Piece::Kind::Comment && piece.kind != Piece::Kind::Hidden) {
                text += standIn;
            }
            done = piece.end;
        }
        copyUpTo(source_.size());
        return text;
    }

    static std::optional<Block> blockFor(MD_BLOCKTYPE type, void* detail) {
        using Kind = Block::Kind;
        switch (type) {
        case MD_BLOCK_P:
            return Block{};
        case MD_BLOCK_H:
            return Block{.kind = Kind::Heading,
                         .number = static_cast<int>(static_cast<MD_BLOCK_H_DETAIL*>(detail)->level)};
        case MD_BLOCK_CODE: {
            const MD_ATTRIBUTE& language = static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->lang;
            return Block{.kind = Kind::Code, .label = utf8Text(language.text, language.size)};
        }
        case MD_BLOCK_QUOTE:
            return Block{Kind::Quote};
        case MD_BLOCK_UL:
            return Block{Kind::Bullets};
        case MD_BLOCK_OL:
            return Block{.kind = Kind::Numbers,
                         .number = static_cast<int>(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start)};
        case MD_BLOCK_LI: {
            const auto* item = static_cast<MD_BLOCK_LI_DETAIL*>(detail);
            return Block{.kind = Kind::Item,
                         .label = item->is_task == 0       ? ""
                                  : item->task_mark == ' ' ? "☐"
                                                           : "☑"};
        }
        case MD_BLOCK_TABLE:
            return Block{Kind::Table};
        case MD_BLOCK_TR:
            return Block{Kind::Row};
        case MD_BLOCK_TH:
        case MD_BLOCK_TD: {
            const MD_ALIGN side = static_cast<MD_BLOCK_TD_DETAIL*>(detail)->align;
            return Block{.alignment = side == MD_ALIGN_CENTER  ? Qt::AlignHCenter
                                      : side == MD_ALIGN_RIGHT ? Qt::AlignRight
                                                               : Qt::AlignLeft};
        }
        case MD_BLOCK_HR:
            return Block{Kind::Rule};
        default:
            return std::nullopt;
        }
    }

    int enter(MD_BLOCKTYPE type, void* detail) {
        if (const std::optional<Block> block = blockFor(type, detail))
            open_.push_back(*block);
        emphasis_ = {};
        tooDeep_ = tooDeep_ || open_.size() > deepestBlock;
        cells_ += type == MD_BLOCK_TH || type == MD_BLOCK_TD ? 1 : 0;
        return limitPassed() ? -1 : 0;
    }

    int leave(MD_BLOCKTYPE type) {
        if (type == MD_BLOCK_DOC || type == MD_BLOCK_THEAD || type == MD_BLOCK_TBODY)
            return 0;
        Block block = std::move(open_.back());
        open_.pop_back();
        open_.back().children.push_back(std::move(block));
        return 0;
    }

    int mark(MD_SPANTYPE type, void* detail, bool on) {
        if (type == MD_SPAN_IMG) { // One by reference, as in ![][logo].
            const MD_ATTRIBUTE& source = static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src;
            const QString address = utf8Text(source.text, source.size);
            if (on)
                addPicture({Span::Kind::Picture, address, {}, lineOfAddress(address)});
            inPicture_ = on;
        }
        for (const auto& [marked, member] : {std::pair(MD_SPAN_STRONG, &Emphasis::bold),
                                             {MD_SPAN_EM, &Emphasis::italic},
                                             {MD_SPAN_CODE, &Emphasis::code},
                                             {MD_SPAN_DEL, &Emphasis::struck},
                                             {MD_SPAN_A, &Emphasis::link}})
            if (type == marked)
                emphasis_.*member = on;
        return limitPassed() ? -1 : 0;
    }

    int lineOfAddress(const QString& address) const {
        if (const auto known = pictures_.find(address); known != pictures_.end())
            return *known;
        const qsizetype place = std::max<qsizetype>(0, source_.indexOf(address));
        return firstLine_ + static_cast<int>(QStringView(source_).left(place).count('\n'));
    }

    void addPicture(const Span& picture) {
        pictures_[picture.text] = picture.line;
        spans().push_back(picture);
    }

    /// The items of a tight list hold their words with no paragraph around them.
    Spans& spans() {
        Block& block = open_.back();
        if (block.kind != Block::Kind::Item)
            return block.spans;
        if (block.children.empty() || block.children.back().kind != Block::Kind::Paragraph)
            block.children.emplace_back();
        return block.children.back().spans;
    }

    int add(MD_TEXTTYPE type, const QString& text) {
        if (inPicture_) {
            spans().back().options += text;
        } else if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR) {
            spans().push_back({Span::Kind::Break});
        } else if (type == MD_TEXT_ENTITY) {
            addWords(text == "&nbsp;" ? QString(QChar::Nbsp)
                                      : QTextDocumentFragment::fromHtml(text).toPlainText());
        } else {
            const QStringList parts = text.split(standInStart);
            addWords(parts.first());
            for (const QString& part : parts.mid(1)) {
                if (!part.startsWith(standInEnd))
                    addPiece(pieces_.at(part.section(standInEnd, 0, 0).toInt()), type == MD_TEXT_CODE);
                addWords(part.section(standInEnd, 1));
            }
        }
        return limitPassed() ? -1 : 0;
    }

    void addWords(const QString& words) {
        if (words.isEmpty())
            return;
        Spans& all = spans();
        if (!all.empty() && all.back().kind == Span::Kind::Text && all.back().emphasis == emphasis_)
            all.back().text += words;
        else
            all.push_back({Span::Kind::Text, words, emphasis_});
    }

    void addPiece(const Piece& piece, bool inCode) {
        if (inCode) {
            characters_ += isFormula(piece) ? 0 : piece.end - piece.start; // Here even an address is shown.
            return addWords(source_.mid(piece.start, piece.end - piece.start));
        }
        if (piece.kind == Piece::Kind::Picture)
            return addPicture({Span::Kind::Picture, piece.content, emphasis_, piece.line, piece.options});
        if (piece.kind != Piece::Kind::Tag)
            return spans().push_back(
                {piece.kind == Piece::Kind::Formula ? Span::Kind::Formula : Span::Kind::DisplayedFormula,
                 piece.content, emphasis_, piece.line});
        if (piece.content == "br")
            spans().push_back({Span::Kind::Break});
        else if (piece.content.endsWith("div") && open_.back().kind == Block::Kind::Paragraph)
            open_.back().label = piece.content;
        else
            applyInlineTag(piece.content, emphasis_);
    }

    QString source_;
    int firstLine_;
    QList<Piece> pieces_;
    Blocks open_{Block{}};
    Emphasis emphasis_;
    bool inPicture_ = false;
    bool tooDeep_ = false;
    qsizetype characters_ = 0;
    int cells_ = 0;
    QHash<QString, int> pictures_; ///< The line of each, by its address.
};

} // namespace

Blocks blocksOf(const QString& text, int firstLine) {
    return Parser(text, firstLine).blocks();
}

} // namespace attnlab::markdown
