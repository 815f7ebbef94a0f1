CREATE TABLE public.t (id integer NOT NULL, email varchar(40) DEFAULT 'x'::text, tags text[], doc jsonb);
COPY public.t (id, email, tags, doc) FROM stdin;
1	qzlin@fernway.org	{a,"b c"}	{"to": "a\\n"}
2	\N	{}	\N
\.
ALTER TABLE ONLY public.t ADD CONSTRAINT k UNIQUE (email);
