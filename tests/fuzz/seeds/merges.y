%%
s: 'a' e 'c' | 'a' f 'd' | 'b' f 'c' | 'b' e 'd' | 'i' s | 'i' s 'l' s;
e: 'e';
f: 'e' | f ',' ;
