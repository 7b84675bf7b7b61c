%{ char *end = "%}"; /* %} */ %}
%define api.value.type { std::map<int, int> }
%union { int number; }
%token <number> NUMBER 300 "number", ASSIGN _(":=")
%right ":="
%left '+' '\x2d'
%nonassoc '<'
%precedence NEGATE
%expect 0
%start lines
%%
sum[result]: sum[left] '+' sum { $result = '}'; } // A comment.
   | sum '-' sum
   | '-' sum %prec NEGATE
   | sum '<' sum
   | "number" <int>{ one("}"); }[one] ASSIGN sum
   | NUMBER
lines: %empty | lines sum '\n' | lines error '\012' ;
%%
