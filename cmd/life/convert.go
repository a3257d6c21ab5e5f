package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
)

func convertCommand() *cobra.Command {
	var source cli.Source
	var format pattern.Format
	command := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Convert a pattern to another format, size, rule or edges",
		Long: `Convert a pattern to another format, size, rule or edges.

The content of IN gives its format, and the ending of OUT's name gives that one's.
Either may be gzipped, or be - for standard input or output.

IN:   ` + strings.Join(pattern.Readable(), ", ") + `
OUT:  ` + cli.Endings(".", ", ") + ", with or without .gz",
		Example: `  life convert glider.rle glider.init --size 20x30
  life convert big.mc.gz big.rle.gz
  life convert --pattern pulsar - --format cells`,
		Args: cli.Arguments(1, 2, "IN and OUT"),
		RunE: func(command *cobra.Command, files []string) (err error) {
			files, out, warn := files[:len(files)-1], files[len(files)-1], cli.Warner(command)
			if (len(files) == 0) != (source.Builtin != nil) {
				return cli.Usagef("give IN and OUT, or --pattern and OUT")
			}
			if format == "" && out == "-" {
				return cli.Usagef("standard output has no name to tell the format by; give --format")
			}
			if format == "" {
				if format, err = pattern.FormatOf(out); err != nil {
					return err
				}
			}
			in, err := source.Load(command.Context(), files, warn)
			if err != nil {
				return err
			}
			// A checkpoint's settings are not true of another universe, or in a format that loses some.
			plain := pattern.Format(strings.TrimSuffix(string(format), ".gz"))
			same := source.Options() == pattern.Options{Engine: source.Engine} && (plain == pattern.RLE || plain == pattern.PBM)
			if len(in.Comments) > 0 && strings.HasPrefix(in.Comments[0], "lifeboard checkpoint ") && !same {
				in.Comments = nil
			}
			name := cli.Named(out, "standard output")
			for _, warning := range []string{format.Warning(name, in.Grid), format.SizeWarning(name, in.Grid)} {
				if warning != "" {
					warn(warning)
				}
			}
			if out == "-" {
				_, err = cli.Abandon(command.Context(), func() (any, error) {
					return nil, format.Write(command.Context(), command.OutOrStdout(), in.Grid, in.Comments...)
				})
				return err
			}
			return format.Save(command.Context(), out, in.Grid, in.Comments...)
		},
	}
	source.AddPatternFlag(command)
	source.AddSizeFlags(command)
	source.AddLawFlags(command)
	cli.Flag(command, &format, "format", cli.Endings("", "|"), func(name string) (pattern.Format, error) {
		format, err := pattern.FormatOf("." + name)
		if err != nil {
			return "", fmt.Errorf("use %s, with or without .gz", cli.Endings("", ", "))
		}
		return format, nil
	}, "the format to write, whatever OUT's name; add .gz to compress")
	return command
}
