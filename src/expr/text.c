// A whole text: the names that it is given, its statements and its outputs.
#include "expr/text.h"

#include "core/reserved.h"
#include "expr/parser.h"
#include "simd/fpenv.h"

static zm_status check_name(const zm_parser *parser, const char *name, const char *role,
                            int position) {
    if (!name)
        return zm_fail(ZM_ERROR_ARGUMENT, "%s %d has no name", role, position);
    if (!zm_is_name(name))
        return zm_fail(ZM_ERROR_NAME,
                       "%s %d is called '%.64s', which a text cannot spell: a name is letters, "
                       "digits and _, and starts with no digit",
                       role, position, name);
    if (zm_names_find(&parser->names, name, strlen(name)))
        return zm_fail(ZM_ERROR_NAME, "%s %d repeats the name '%.64s'", role, position, name);
    return ZM_OK;
}

static zm_status declare_inputs(zm_parser *parser, const zm_text *text) {
    const zm_param *params = text->params;
    const int count = text->n_params;
    if (count > ZM_MAX_INPUTS)
        return zm_fail(ZM_ERROR_LIMIT, "%d inputs are more than the limit of %d", count,
                       ZM_MAX_INPUTS);
    if (count < 0 || (count > 0 && !params))
        return zm_fail(ZM_ERROR_ARGUMENT, "cannot read %d params%s", count,
                       params ? "" : " from NULL");
    for (int k = 0; k < count; k++) {
        const zm_param *param = &params[k];
        ZM_TRY(zm_check_reserved(param->reserved, sizeof param->reserved, "zm_param"));
        ZM_TRY(check_name(parser, param->name, "input", k));
        if (param->flags & ~(uint32_t)ZM_PARAM_WEAK)
            return zm_fail(ZM_ERROR_ARGUMENT, "input '%.64s' has unknown flags", param->name);
        const zm_term *term =
            zm_term_input(parser->graph, param->name, param->dtype, param->flags & ZM_PARAM_WEAK);
        if (text->literals && text->literals[k].kind)
            term = zm_term_literal(parser->graph, text->literals[k]);
        ZM_TRY(zm_graph_status(parser->graph));
        ZM_TRY(zm_names_bind(&parser->names,
                             (zm_binding){param->name, strlen(param->name), .term = term}));
    }
    return ZM_OK;
}

static zm_status declare_functions(zm_parser *parser, const zm_function *functions, int count) {
    if (count < 0 || (count > 0 && !functions))
        return zm_fail(ZM_ERROR_ARGUMENT, "cannot read %d functions%s", count,
                       functions ? "" : " from NULL");
    for (int k = 0; k < count; k++) {
        const zm_function *function = &functions[k];
        ZM_TRY(check_name(parser, function->name, "function", k));
        ZM_TRY(zm_function_check(function));
        ZM_TRY(zm_names_bind(&parser->names, (zm_binding){function->name, strlen(function->name),
                                                          .function = function}));
    }
    return ZM_OK;
}

static bool at_statement_end(const zm_parser *parser) {
    return parser->token.kind == ZM_TOKEN_SEPARATOR || parser->token.kind == ZM_TOKEN_END;
}

static void skip_separators(zm_parser *parser) {
    while (parser->token.kind == ZM_TOKEN_SEPARATOR)
        zm_advance(parser);
}

static zm_status end_statement(zm_parser *parser) {
    if (!at_statement_end(parser))
        return zm_unexpected(parser, "an operator or the end of the statement");
    skip_separators(parser);
    return ZM_OK;
}

/// Whether the current token opens `(a, b)` and not `(a + b)`.
static bool opens_tuple(const zm_parser *parser) {
    if (parser->token.kind != ZM_TOKEN_OPEN)
        return false;
    zm_lexer lexer = {parser->token.text + 1, .depth = 1};
    for (;;) {
        const zm_token_kind kind = zm_lex(&lexer).kind;
        if (kind == ZM_TOKEN_END || lexer.depth == 0)
            return false;
        if (kind == ZM_TOKEN_COMMA && lexer.depth == 1)
            return true;
    }
}

static zm_status parse_outputs(zm_parser *parser, zm_outputs *out) {
    const zm_token start = parser->token;
    const bool in_brackets = opens_tuple(parser);
    if (in_brackets)
        zm_advance(parser);
    out->count = 0;
    do {
        if (out->count == ZM_MAX_OUTPUTS)
            return zm_refuse(parser, &parser->token, ZM_ERROR_LIMIT,
                             "more outputs than the limit of %d", ZM_MAX_OUTPUTS);
        ZM_TRY(zm_parse_expression(parser, &out->terms[out->count++]));
    } while (zm_accept(parser, ZM_TOKEN_COMMA) && !at_statement_end(parser) &&
             parser->token.kind != ZM_TOKEN_CLOSE);
    if (in_brackets && !zm_accept(parser, ZM_TOKEN_CLOSE))
        return zm_unexpected(parser, "',' or ')'");
    ZM_TRY(end_statement(parser));
    if (parser->token.kind != ZM_TOKEN_END)
        return zm_refuse(parser, &start, ZM_ERROR_SYNTAX,
                         "this value is not used, since only the last statement is output: assign "
                         "it, or put brackets around an expression of several lines");
    return ZM_OK;
}

/// Whether the current statement starts as the second line of a long sum would.
static bool seems_continued(const zm_parser *parser, const zm_token *previous) {
    if (parser->token.kind != ZM_TOKEN_OPERATOR || parser->token.precedence != ZM_BINDS_SUM)
        return false;
    const zm_position before = previous->position;
    const zm_position here = parser->token.position;
    return here.line > before.line && here.column > before.column;
}

/// The assigned value stands as the output until a later statement gives another.
static zm_status parse_assignment(zm_parser *parser, zm_outputs *out) {
    const zm_token name = parser->token;
    zm_advance(parser);
    zm_advance(parser);
    out->count = 1;
    ZM_TRY(zm_parse_expression(parser, &out->terms[0]));
    ZM_TRY(
        zm_names_bind(&parser->names, (zm_binding){name.text, name.length, .term = out->terms[0]}));
    const bool is_closed = zm_token_is(&parser->token, ";");
    ZM_TRY(end_statement(parser));
    if (!is_closed && seems_continued(parser, &name))
        return zm_refuse(parser, &parser->token, ZM_ERROR_SYNTAX,
                         "this indented line does not continue the one before: put brackets around "
                         "an expression of several lines, or take the indent away");
    return ZM_OK;
}

/// Refuses `x += 1` and `a, b = ...`, which would otherwise fail on an unknown name or a bare `=`.
static zm_status check_other_assignments(zm_parser *parser) {
    const zm_token *name = &parser->token, *sign = &parser->ahead;
    if (name->kind != ZM_TOKEN_NAME)
        return ZM_OK;
    if (sign->kind == ZM_TOKEN_OPERATOR && sign->precedence > ZM_BINDS_COMPARISON &&
        sign->text[sign->length] == '=')
        return zm_refuse(parser, sign, ZM_ERROR_SYNTAX,
                         "there is no %.*s=: write %.*s = %.*s %.*s (...)", ZM_SPELLING(sign),
                         ZM_SPELLING(name), ZM_SPELLING(name), ZM_SPELLING(sign));
    zm_lexer lexer = parser->lexer;
    zm_token token = *sign;
    while (token.kind == ZM_TOKEN_COMMA && zm_lex(&lexer).kind == ZM_TOKEN_NAME)
        token = zm_lex(&lexer);
    if (token.kind == ZM_TOKEN_ASSIGN)
        return zm_refuse(parser, name, ZM_ERROR_SYNTAX,
                         "a statement assigns to one name: write a = ...; b = ...");
    return ZM_OK;
}

zm_status zm_parse_statements(zm_parser *parser, zm_outputs *out) {
    zm_advance(parser);
    zm_advance(parser);
    skip_separators(parser);
    while (parser->token.kind == ZM_TOKEN_NAME && parser->ahead.kind == ZM_TOKEN_ASSIGN) {
        ZM_TRY(parse_assignment(parser, out));
        if (parser->token.kind == ZM_TOKEN_END)
            return ZM_OK;
    }
    ZM_TRY(check_other_assignments(parser));
    return parse_outputs(parser, out);
}

zm_status zm_parse_text(zm_outputs *out, zm_graph *graph, const zm_text *text,
                        const zm_options *options) {
    const char *source = text->source;
    if (strnlen(source, ZM_MAX_TEXT_BYTES + 1) > ZM_MAX_TEXT_BYTES)
        return zm_fail(ZM_ERROR_LIMIT, "the text is longer than the limit of %d bytes (1 MiB)",
                       ZM_MAX_TEXT_BYTES);
    zm_parser parser = {graph,
                        {.arena = &graph->arena},
                        {.next = source},
                        .cursor = {source, {1, 1}},
                        .blame = source};
    ZM_TRY(declare_inputs(&parser, text));
    ZM_TRY(declare_functions(&parser, options->functions, options->n_functions));

    const zm_fpenv caller = zm_fpenv_enter(); // strtod may overflow, which must not trap
    const zm_status status = zm_parse_statements(&parser, out);
    zm_fpenv_leave(caller);
    if (status == ZM_OK || status == ZM_ERROR_MEMORY)
        return status;
    const zm_position at = zm_seek(&(zm_text_cursor){source, {1, 1}}, parser.blame);
    return zm_fail(status, "line %d, column %d: %s", at.line, at.column, zm_last_error());
}
