#include "core/formats/arrays/printed_arrays.h"

#include "core/formats/arrays/table_account.h"
#include "core/io/unicode.h"

#include <algorithm>

namespace attnlab {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view betweenItems = ", \t\r\n";

/// The item that a text starts with, without NumPy's np.float32(…) around it.
TableCell printedItem(std::string_view text) {
    std::string_view word = text.substr(0, text.find_first_of("[], \t\r\n"));
    if (word.starts_with("np.") && word.ends_with(')'))
        word = word.substr(word.find('(') + 1, word.size() - word.find('(') - 2);
    if (word == "True" || word == "np.True_")
        return tableCellOf("1");
    return tableCellOf(word == "False" || word == "np.False_" ? "0" : word);
}

/// Where the next brackets open around a number. Out[3] and torch.Size([3]) are no arrays.
std::size_t nextArray(std::string_view text, std::size_t from) {
    for (std::size_t at = text.find('[', from); at != nowhere;) {
        const std::size_t item = std::min(text.find_first_not_of("[ \t\r\n", at), text.size());
        const TableCell cell = printedItem(text.substr(item));
        const bool subscript = at > 0 && std::isalnum(static_cast<unsigned char>(text[at - 1])) != 0;
        if (!cell.isText() && !cell.isEmpty() && !subscript && !text.substr(0, at).ends_with("Size("))
            return at;
        at = text.find('[', item);
    }
    return nowhere;
}

class PrintReader {
public:
    explicit PrintReader(std::string_view text) : text_(text) {}

    std::vector<NumberTable> arrays() {
        std::vector<NumberTable> arrays;
        for (std::size_t start = 0; (start = nextArray(text_, at_)) != nowhere;) {
            const bool called = start > at_ + 1 && text_[start - 1] == '(' &&
                                std::isalpha(static_cast<unsigned char>(text_[start - 2])) != 0;
            // The name of the call, such as tensor, is no title.
            passOver(called ? std::max(at_, text_.find_last_of("([, \t\r\n", start - 2) + 1) : start);
            at_ = start;
            arrays.push_back(array());
            if (called)
                skipArguments();
        }
        passOver(text_.size());
        joinRows(arrays);
        accountForLeftOut(leftOut_, arrays[0].account);
        if (arrays.size() > 1)
            arrays[0].account.push_back(
                Message("The text has %1 arrays. Those of one shape are taken for layers.", arrays.size()));
        return arrays;
    }

private:
    /// To be asked for places in ascending order.
    int lineAt(std::size_t at) {
        for (; counted_ < at; ++counted_)
            line_ += text_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    /// Anything between the arrays but the punctuation of a tuple is left out.
    void passOver(std::size_t end) {
        while ((at_ = text_.find_first_not_of("()[]<>, \t\r\n", at_)) < end) {
            const std::string_view rest = text_.substr(at_, end - at_);
            const std::string_view words = rest.substr(0, rest.find_first_of("\r\n"));
            countCell();
            leftOut_.emplace(lineAt(at_), words);
            at_ += words.size();
        }
    }

    /// Such as dtype=, device= and grad_fn=.
    void skipArguments() {
        for (int open = 1; open > 0 && at_ < text_.size(); ++at_)
            open += text_[at_] == '(' ? 1 : text_[at_] == ')' ? -1 : 0;
    }

    NumberTable array() {
        shape_.clear();
        values_.clear();
        readList(0);
        allowance_.take(shape_);
        onlyRows_ = onlyRows_ && shape_.size() == 1;
        const auto columns = static_cast<Eigen::Index>(shape_.back());
        shape_.resize(std::max<std::size_t>(shape_.size(), 2) - 2);
        return {Eigen::Map<PreciseMatrix>(values_.data(), std::ssize(values_) / columns, columns), shape_};
    }

    void readList(std::size_t depth) {
        constexpr std::size_t deepest = 32;
        if (depth == deepest)
            throw Error("The array on line %1 has more than %2 dimensions.", lineAt(at_), deepest);
        if (depth == shape_.size() && values_.empty())
            shape_.push_back(0);
        ++at_;
        std::size_t count = 0;
        for (; nextSign() != ']'; ++count) {
            const bool list = text_[at_] == '[';
            if (!values_.empty() && list != (depth + 1 < shape_.size()))
                throw Error("Line %1 has numbers and lists side by side.", lineAt(at_));
            list ? readList(depth + 1) : readNumber();
        }
        if (shape_[depth] == 0)
            shape_[depth] = count;
        if (count == 0)
            throw Error("Line %1 has an empty list.", lineAt(at_));
        if (count != shape_[depth])
            throw Error("The list that ends on line %1 has %2 items, but those before it have %3.",
                        lineAt(at_), count, shape_[depth]);
        ++at_;
    }

    char nextSign() {
        at_ = text_.find_first_not_of(betweenItems, at_);
        if (at_ == nowhere)
            throw Error("The array is cut off: a “]” is missing after line %1.",
                        lineAt(text_.find_last_not_of(betweenItems)));
        if (text_.substr(at_).starts_with("...") || text_.substr(at_).starts_with("…"))
            throw Error(
                "Line %1 has “...” in place of numbers: the array was printed abbreviated. Save it with "
                "numpy.save(), or print its tolist().",
                lineAt(at_));
        return text_[at_];
    }

    /// A number, or a line that is left out.
    void countCell() {
        if (++cells_ > maxTableCells)
            throw Error("The table has more than the limit of %1 cells. Save it as .npy.", maxTableCells);
    }

    void readNumber() {
        const TableCell cell = printedItem(text_.substr(at_));
        if (cell.isText() || cell.isEmpty())
            throw Error("Line %1 has “%2” where a number should be.", lineAt(at_), excerptOf(cell.source));
        countCell();
        values_.push_back(cell.value);
        at_ = text_.find_first_of("[], \t\r\n", at_);
    }

    /// Rows that were printed one by one are a matrix.
    void joinRows(std::vector<NumberTable>& arrays) const {
        if (!onlyRows_)
            return;
        PreciseMatrix matrix(std::ssize(arrays), arrays[0].values.cols());
        for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
            const PreciseMatrix& values = arrays[static_cast<std::size_t>(row)].values;
            if (values.cols() != matrix.cols())
                throw Error("List %1 has %2 numbers, but the first has %3.", row + 1, values.cols(),
                            matrix.cols());
            matrix.row(row) = values;
        }
        arrays = {{std::move(matrix)}};
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t counted_ = 0;
    int line_ = 1;
    ArrayShape shape_;
    std::vector<double> values_;
    std::size_t cells_ = 0;
    bool onlyRows_ = true;
    ArrayAllowance allowance_;
    std::map<int, std::string_view> leftOut_;
};

} // namespace

bool isPrintedArray(std::string_view text) {
    constexpr std::size_t longestTitle = 1000;
    const std::size_t start = nextArray(text.substr(0, longestTitle), 0);
    if (start == nowhere || text.starts_with(','))
        return false;
    const std::size_t inside = text.find_first_not_of(" \t\r\n", start + 1);
    if (text[inside] == '[' || text.substr(0, start).ends_with('('))
        return true;
    // A table's label can be [1], but then more cells follow it.
    const std::size_t after = text.find_first_not_of("], \t\r\n", text.find(']', start));
    return text.find_first_not_of(" \t\r\n") == start && (after == nowhere || text[after] == '[');
}

std::vector<NumberTable> parsePrintedArrays(std::string_view text) {
    return isPrintedArray(text) ? PrintReader(text).arrays() : std::vector<NumberTable>{};
}

} // namespace attnlab
