package viewer

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// guard lets through only the page's own requests, less the token that their
// path begins with. The port in Host may be any, as a tunnel may change it.
func guard(token string, next http.Handler) http.Handler {
	next = http.StripPrefix("/"+token, next)
	return http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy":      "default-src 'self'; frame-ancestors 'none'",
			"Cross-Origin-Resource-Policy": "same-origin",
			"Referrer-Policy":              "same-origin",
			"X-Content-Type-Options":       "nosniff",
			"Cache-Control":                "no-store",
		} {
			out.Header().Set(name, value)
		}
		given, _, slashed := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		host, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
		switch {
		case !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host), origin != "" && origin != "http://"+r.Host:
			http.Error(out, "The window answers only its own page, at 127.0.0.1 or localhost.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(out, "Open the whole address that the command printed.", http.StatusForbidden)
		case !slashed:
			http.Redirect(out, r, "/"+token+"/", http.StatusFound)
		default:
			next.ServeHTTP(out, r)
		}
	})
}
