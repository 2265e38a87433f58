"""What the tests, the benchmarks and the screenshots share. It imports none of them.

- To run the product: `in_process` (the app, on a test's clock), `server` (a real process) and
  `command_line`.
- To host it: `nginx`, `caddy`, `container` for the container file, and `openid` for a provider.
- To use it with no browser: `clients`, `players`, `editing`, `lesson`, `new_year` and
  `workshop`.
- To use it in a browser: `browser`, `table_page`, `rigged` and `changeover`, with `tour` to
  visit every screen.
- To read QR codes in a browser: `camera`, and `code_pages` for the reader with no app behind it.
- To play by tickets: `tickets` with no app, `ticket_lesson` in this process, and `site_tickets` on
  the built site. `ticket_workshop` has a workshop's phones and its facilitator.
- To test a room with no server: `rooms`, `classroom`, `own_sums` and `quick_sums`.
- To make up children and their results: `simulated_pupils`, `simulated_class`, `simulated_term`,
  `stored_classes` and `planted`.
- To check what the pages say of children: `random_term` plays, `statements` reads, and `fact_check`
  holds each statement to the `oracle`.
"""
