#include "core/text/chat/syntax.h"

#include <charconv>

namespace attnlab::jinja {
namespace {

/// From the loosest to the tightest.
const std::vector<std::vector<std::string_view>> operatorLevels{
    {"or"}, {"and"}, {"==", "!=", "<", "<=", ">", ">=", "in"}, {"+", "-"}, {"~"}, {"*", "/", "//", "%"},
    {"**"}};
constexpr std::size_t comparisonLevel = 2;

Value numberIn(const std::string& digits) {
    double number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (digits.size() > 15)
        refuse(digits);
    return digits.find('.') == digits.npos ? Value(static_cast<Integer>(number)) : Value(number);
}

} // namespace

bool ExpressionParser::sees(std::string_view word, std::size_t ahead) const {
    const Lexeme& next = peek(ahead);
    return (next.type == Lexeme::Type::Name || next.type == Lexeme::Type::Sign) && next.text == word;
}

bool ExpressionParser::accept(std::string_view word) {
    const bool found = sees(word);
    next_ += found ? 1 : 0;
    return found;
}

void ExpressionParser::expect(std::string_view word) {
    if (!accept(word))
        refuseSyntax(peek());
}

std::string ExpressionParser::take(Lexeme::Type type) {
    if (peek().type != type)
        refuseSyntax(peek());
    return lexemes_[next_++].text;
}

Node ExpressionParser::expression() {
    const Descent descent(depth_);
    Node node = operation();
    while (accept("if")) {
        Node condition = operation();
        Node otherwise = accept("else") ? expression() : Node(Value(Undefined{"else"}));
        node = nodeOf(Node::Type::Choice, {}, std::move(condition), std::move(node), std::move(otherwise));
    }
    return node;
}

Node ExpressionParser::expressions() {
    Node first = expression();
    if (!sees(","))
        return first;
    Node tuple = nodeOf(Node::Type::Tuple, {}, std::move(first));
    while (accept(",") && !sees(")") && !sees("}}") && !sees("%}"))
        tuple.add(expression());
    return tuple;
}

std::string ExpressionParser::acceptOperator(std::size_t level) {
    if (level == comparisonLevel && sees("in", 1) && accept("not") && accept("in"))
        return "not in";
    for (const std::string_view sign : operatorLevels[level])
        if (accept(sign))
            return std::string(sign);
    return {};
}

Node ExpressionParser::operation(std::size_t level) {
    if (level == operatorLevels.size())
        return unary(true);
    if (level == comparisonLevel && accept("not")) {
        const Descent descent(depth_);
        return nodeOf(Node::Type::Not, {}, operation(level));
    }
    Node node = operation(level + 1);
    int count = 0;
    for (std::string sign; !(sign = acceptOperator(level)).empty(); ++count) {
        if (level == comparisonLevel && count > 0)
            refuse("a " + node.name + " b " + sign + " c");
        node = nodeOf(Node::Type::Operator, sign, std::move(node), operation(level + 1));
    }
    return node;
}

Node ExpressionParser::unary(bool withFilters) {
    const Descent descent(depth_);
    Node node = accept("-") ? nodeOf(Node::Type::Operator, "*", unary(false), Node(Value(Integer{-1})))
                            : withPostfixes(primary());
    while (withFilters && (sees("|") || sees("is"))) {
        if (accept("|"))
            node = withArguments(nodeOf(Node::Type::Filter, take(Lexeme::Type::Name), std::move(node)));
        else
            node = tested(std::move(node));
    }
    return node;
}

Node ExpressionParser::tested(Node value) {
    expect("is");
    const bool negated = accept("not");
    Node test = nodeOf(Node::Type::Test, take(Lexeme::Type::Name), std::move(value));
    const bool operandFollows = peek().type == Lexeme::Type::Sign
                                    ? sees("[") || sees("{")
                                    : !sees("else") && !sees("or") && !sees("and");
    if (operandFollows)
        test.add(withPostfixes(primary()));
    else
        test = withArguments(std::move(test));
    if (negated)
        return nodeOf(Node::Type::Not, {}, std::move(test));
    return test;
}

Node ExpressionParser::primary() {
    if (peek().type == Lexeme::Type::Number)
        return Node(numberIn(take(Lexeme::Type::Number)));
    if (peek().type == Lexeme::Type::String) {
        std::string text;
        while (peek().type == Lexeme::Type::String)
            text += take(Lexeme::Type::String);
        return Node(Value(text));
    }
    if (accept("["))
        return listed(Node::Type::List, "]");
    if (accept("{"))
        return listed(Node::Type::Dictionary, "}");
    if (accept("(")) {
        Node inner = sees(")") ? Node(Node::Type::Tuple) : expressions();
        expect(")");
        return inner;
    }
    const std::string name = take(Lexeme::Type::Name);
    if (name == "none" || name == "None")
        return Node(Value(nullptr));
    if (name == "true" || name == "True" || name == "false" || name == "False")
        return Node(Value(name.ends_with("rue")));
    return sees("(") ? withArguments({Node::Type::Call, name}) : Node(Node::Type::Variable, name);
}

Node ExpressionParser::listed(Node::Type type, std::string_view closing) {
    Node list(type);
    while (!accept(closing)) {
        list.add(expression());
        if (type == Node::Type::Dictionary) {
            expect(":");
            list.add(expression());
        }
        if (!sees(closing))
            expect(",");
    }
    return list;
}

Node ExpressionParser::withPostfixes(Node node) {
    while (sees(".") || sees("[")) {
        if (accept("["))
            node = subscript(std::move(node));
        else if (accept(".") && peek().type == Lexeme::Type::Number)
            node = nodeOf(Node::Type::Item, {}, std::move(node), primary());
        else if (const std::string name = take(Lexeme::Type::Name); sees("("))
            node = withArguments(nodeOf(Node::Type::Method, name, std::move(node)));
        else
            node = nodeOf(Node::Type::Attribute, name, std::move(node));
    }
    return node;
}

Node ExpressionParser::subscript(Node owner) {
    const auto bound = [this] { return sees(":") || sees("]") ? Node(Value(nullptr)) : expression(); };
    Node node = nodeOf(Node::Type::Item, {}, std::move(owner), bound());
    if (accept(":")) {
        node.type = Node::Type::Slice;
        node.add(bound());
        node.add(accept(":") ? bound() : Node(Value(nullptr)));
    }
    expect("]");
    return node;
}

Node ExpressionParser::withArguments(Node call) {
    if (!accept("("))
        return call;
    while (!accept(")")) {
        if (sees("=", 1)) {
            const std::string name = take(Lexeme::Type::Name);
            expect("=");
            call.add(nodeOf(Node::Type::Named, name, expression()));
        } else {
            call.add(expression());
        }
        if (!sees(")"))
            expect(",");
    }
    return call;
}

} // namespace attnlab::jinja
