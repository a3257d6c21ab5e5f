package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/run"
	"lifeboard/cmd/internal/cli"
)

type convertJob struct {
	source cli.Source
	format pattern.Format
}

func convertCommand() *cobra.Command {
	var job convertJob
	command := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Convert a pattern to another format, size, rule or edges",
		Long: `Convert a pattern to another format, size, rule or edges.

The content of IN gives its format, and the ending of OUT's name gives that one's.
Either may be gzipped, or be - for standard input or output.

IN:   ` + strings.Join(pattern.Readable(), ", ") + `
OUT:  ` + cli.Endings(".", ", ") + ", with or without .gz; or a picture, .png",
		Example: `  life convert glider.rle glider.init --size 20x30
  life convert big.mc.gz big.rle.gz
  life convert huge.pbm part.png --crop 30000,30000,200,300
  life convert --pattern pulsar - --format cells`,
		Args: cli.Arguments(1, 2, "IN and OUT"),
		RunE: job.run,
	}
	job.source.AddPatternFlag(command)
	job.source.AddCatagolueFlags(command)
	job.source.AddSizeFlags(command)
	job.source.AddRuleFlags(command)
	job.source.AddFlipFlag(command)
	cli.AddCropFlag(command, &job.source.Only)
	cli.Flag(command, &job.format, "format", cli.Endings("", "|"), func(name string) (pattern.Format, error) {
		format, err := pattern.FormatOf("." + name)
		if err != nil {
			return "", fmt.Errorf("use %s, with or without .gz", cli.Endings("", ", "))
		}
		return format, nil
	}, "the format to write, whatever OUT's name; add .gz to compress")
	return command
}

func (j *convertJob) run(command *cobra.Command, files []string) (err error) {
	files, out := files[:len(files)-1], files[len(files)-1]
	picture := j.format == "" && strings.EqualFold(filepath.Ext(out), ".png")
	switch {
	case (len(files) == 0) != j.source.Named(nil):
		return cli.Usagef("give IN and OUT, or --pattern and OUT, or --catagolue and OUT")
	case j.format == "" && out == "-":
		return cli.Usagef("standard output has no name to tell the format by; give --format")
	case j.format == "" && !picture:
		if j.format, err = pattern.FormatOf(out); err != nil {
			return fmt.Errorf("%w, or in .png", err)
		}
	}
	if err := j.source.Validate(command, files); err != nil {
		return err
	}
	in, err := j.source.Load(command.Context(), files, cli.Warner(command))
	if err != nil {
		return err
	}
	if picture {
		_, err = run.Run(command.Context(), in.Grid, run.Options{Outputs: []string{out}, Crop: j.source.Only, NoHash: true})
		return err
	}
	if !j.source.Only.Empty() {
		whole := in.Grid
		if in.Grid, err = j.format.Crop(command.Context(), whole, j.source.Only); err != nil {
			return err
		}
		whole.Clear()
	}
	return j.write(command, in, out)
}

func (j *convertJob) write(command *cobra.Command, in *pattern.Pattern, out string) error {
	// A checkpoint's settings are not true of another universe, or in a format that loses some.
	// A macrocell file has a checksum of its own kind.
	plain := pattern.Format(strings.TrimSuffix(string(j.format), ".gz"))
	same := j.source.Options() == pattern.Options{Engine: j.source.Engine} && j.source.Flips == nil && (plain == pattern.RLE || plain == pattern.PBM) && in.Format != pattern.Macrocell
	if len(in.Comments) > 0 && strings.HasPrefix(in.Comments[0], "lifeboard checkpoint ") && !same {
		in.Comments = nil
	}
	name := cli.Named(out, "standard output")
	for _, warning := range []string{j.format.Warning(name, in.Grid), j.format.SizeWarning(name, in.Grid)} {
		if warning != "" {
			cli.Warner(command)(warning)
		}
	}
	if out != "-" {
		return j.format.Save(command.Context(), out, in.Grid, in.Comments...)
	}
	_, err := cli.Abandon(command.Context(), func() (any, error) {
		return nil, j.format.Write(command.Context(), command.OutOrStdout(), in.Grid, in.Comments...)
	})
	return err
}
