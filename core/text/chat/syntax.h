#pragma once

#include "core/text/chat/lexer.h"
#include "core/text/chat/value.h"

#include <algorithm>

namespace attnlab::jinja {

/// An expression or a statement. The comments list the parts.
struct Node {
    enum class Type {
        Literal,
        Variable,
        List,
        Tuple,
        Dictionary, ///< Key, value, key, value…
        Attribute,  ///< The owner.
        Item,       ///< The owner and the key.
        Slice,      ///< The owner, from, to and step.
        Not,
        Operator,
        Choice, ///< The condition, then and else: both `if`s.
        Named,  ///< An argument's value, or a parameter's default if it has one.
        Call,   ///< The arguments.
        Method, ///< The owner and the arguments, and likewise for the next two.
        Filter,
        Test,
        Block,
        Print,
        Capture, ///< A block whose output is a value.
        Set,     ///< The target and the value.
        For,     ///< The target, the items, the condition, the body and else.
        Macro,   ///< The parameters and the body.
        Break,
        Continue
    };

    Node(Type type, std::string name = {}, std::vector<Node> given = {}) : type(type), name(std::move(name)) {
        for (Node& part : given)
            add(std::move(part));
    }
    explicit Node(Value literal) : type(Type::Literal), value(std::move(literal)) {}

    void add(Node part) {
        requireDepth(depth = std::max(depth, part.depth + 1));
        parts.push_back(std::move(part));
    }

    Type type;
    std::string name;
    std::vector<Node> parts;
    Value value;
    int depth = 0;
};

/// Moves its parts, which a braced list would copy.
template <class... Parts>
Node nodeOf(Node::Type type, std::string name, Parts... parts) {
    Node node(type, std::move(name));
    (node.add(std::move(parts)), ...);
    return node;
}

/// Counts a recursion for as long as it lives.
class Descent {
public:
    explicit Descent(int& depth) : depth_(depth) { requireDepth(++depth_); }
    Descent(const Descent&) = delete;
    ~Descent() { --depth_; }

private:
    int& depth_;
};

class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view source) : lexemes_(lexemesOf(source)) {}

protected:
    const Lexeme& peek(std::size_t ahead = 0) const {
        return lexemes_[std::min(next_ + ahead, lexemes_.size() - 1)];
    }
    /// Of a name or a sign.
    bool sees(std::string_view word, std::size_t ahead = 0) const;
    bool accept(std::string_view word);
    void expect(std::string_view word);
    std::string take(Lexeme::Type type);

    Node expression();
    /// Several with commas between them are a tuple.
    Node expressions();
    /// An expression with no `if` at its top.
    Node operation(std::size_t level = 0);

    int depth_ = 0;

private:
    std::string acceptOperator(std::size_t level);
    Node unary(bool withFilters);
    Node primary();
    Node listed(Node::Type type, std::string_view closing);
    Node withPostfixes(Node node);
    Node subscript(Node owner);
    Node withArguments(Node call);
    Node tested(Node value);

    std::vector<Lexeme> lexemes_;
    std::size_t next_ = 0;
};

/// A Block. Throws an Error that names the fault, or the tag that is not supported.
Node parsed(std::string_view source);

} // namespace attnlab::jinja
