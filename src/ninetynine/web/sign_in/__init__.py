"""Signing hosts in with a school's account, by OpenID Connect. The site ships none of this."""
