import type {LucideIcon} from 'lucide-preact';
import type {JSX} from 'preact';

interface IconButtonProps {
    readonly icon: LucideIcon;
    readonly label: string;
    readonly onClick: () => void;
    readonly disabled?: boolean;
}

export function IconButton({icon: Icon, label, onClick, disabled = false}: IconButtonProps): JSX.Element {
    return (
        <button class="icon" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
            <Icon size={15} />
        </button>
    );
}
